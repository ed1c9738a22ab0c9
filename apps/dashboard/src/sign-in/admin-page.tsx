import type { FoundedCampaign, ListedCampaign } from '@ledger/client';
import { useState } from 'preact/hooks';
import {
  CenteredPage,
  ErrorMessage,
  KeyLink,
  Loaded,
  Loading,
  onSubmit,
  Panel,
  saveFile,
  TextField,
  useRequest,
} from '../components/index.js';
import { GAMES, newClient, sendOnce, useRead } from '../ledger/index.js';
import { isolate, labelOf } from '../wording.js';
import { DeleteCampaign, NewGmLink } from './admin-dialogs.js';
import { BackupsPanel } from './backups-panel.js';
import { CampaignFacts, hasNamesake } from './campaign-facts.js';
import { savedKeyFor, saveKey, whereKeyIsSaved } from './saved-keys.js';

const GAME_SUMMARIES = {
  trump: 'Amber’s Trumps for d20: calls, contacts and contests of will',
  donnerjack: 'Diceless gods of Virtù: ticks, Personae and sealed auctions',
  ethnis: 'Trials fought with a deck of playing cards',
};

interface Opened extends FoundedCampaign {
  readonly restored?: boolean;
}

/** The member whose key a new campaign comes with. */
const FIRST_GM = { id: 'gm', name: 'GM' };

interface Props {
  adminKey: string;
  onSignIn: (key: string) => void;
  onLeave: () => void;
}

/** The page for the admin key, which creates, backs up, restores and deletes campaigns but cannot play in them. */
export function AdminPage({ adminKey, onSignIn, onLeave }: Props) {
  const [client] = useState(() => newClient(adminKey));
  const [opened, setOpened] = useState<Opened>();
  const [rekeying, setRekeying] = useState<ListedCampaign>();
  const [deleting, setDeleting] = useState<ListedCampaign>();
  const [deleted, setDeleted] = useState<ListedCampaign>();
  const campaigns = useRead(() => client.listCampaigns(), [opened, deleted]);
  const { value: outside = [], error: outsideError } = useRead(() => client.ruleSets({ outside: true }), []);
  const games = [
    ...GAMES.map((name) => ({ name, title: labelOf(name), about: GAME_SUMMARIES[name] })),
    ...outside.flatMap(({ name, title, version, readModel }) =>
      readModel ? [] : { name, title, about: `Added to this server, at version ${version}` },
    ),
  ];
  const [creating, backingUp, restoring] = [useRequest(), useRequest(), useRequest()];
  const all = campaigns.value ?? [];

  // The key is saved before it is shown, so that a reload cannot lose it.
  const open = (campaign: Opened, gm = FIRST_GM) => {
    const restoredAt = campaign.restored ? new Date().toISOString() : undefined;
    saveKey({ ...savedKeyFor(campaign.key, campaign, gm), restoredAt });
    setOpened(campaign);
  };
  const create = (form: FormData) =>
    creating.run(async () => {
      const campaign = { name: form.get('name') as string, rulesets: form.getAll('rulesets') as string[] };
      open(await sendOnce(['create', campaign], (options) => client.createCampaign(campaign, options)));
    });
  const restore = (picker: HTMLInputElement) => {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again would do nothing.
    picker.value = '';
    if (!file) return;
    restoring.run(async () => {
      const action = ['restore', file.name, file.size];
      const copy = await sendOnce(action, (options) => client.importCampaign(file, options));
      open({ ...copy, restored: true });
    });
  };
  const backUp = (id: string) => backingUp.run(() => saveFile(`${id}.jsonl`, client.campaign(id).export()));

  if (opened) {
    return (
      <CenteredPage>
        <Panel title={`${isolate(opened.name)} is ready`}>
          {opened.restored && (
            <p class="advice">
              This is a separate copy. <strong>Everyone needs a new link</strong>, which its Table tab makes.
              {hasNamesake(opened, all) &&
                ' Their old links still open the original, which is also on this server.'}
            </p>
          )}
          <p>This is the GM’s link. {whereKeyIsSaved()}</p>
          <KeyLink label="The GM’s link" memberKey={opened.key} />
          <button class="primary" onClick={() => onSignIn(opened.key)}>
            Sit down as GM
          </button>
        </Panel>
      </CenteredPage>
    );
  }
  return (
    <CenteredPage>
      <Panel title="Start a campaign">
        <form class="stack" onSubmit={onSubmit(create)}>
          <TextField label="Name" name="name" required maxLength={200} />
          <fieldset class="stack">
            <legend>Rules to play</legend>
            {games.map(({ name, title, about }) => (
              <label class="check" key={name}>
                <input type="checkbox" name="rulesets" value={name} />
                <span>
                  <strong>{title}</strong> <small>{about}</small>
                </span>
              </label>
            ))}
            <small>Dice, hit points, XP and notes come with every campaign. You can change this later.</small>
          </fieldset>
          <ErrorMessage error={creating.error ?? outsideError} />
          <button class="primary" disabled={creating.busy}>
            Create campaign
          </button>
        </form>
      </Panel>
      <Panel title="Campaigns on this server">
        <Loaded read={campaigns}>
          {() => (
            <ul class="rows">
              {all.length === 0 && <li class="quiet">None yet.</li>}
              {all.map((one) => (
                <li key={one.id}>
                  <CampaignFacts campaign={one} all={all} />
                  <button onClick={() => backUp(one.id)}>Back up</button>
                  <button onClick={() => setRekeying(one)}>New GM link</button>
                  <button onClick={() => setDeleting(one)}>Delete</button>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        {deleted && <p role="status">{isolate(deleted.name)} has been erased.</p>}
        <ErrorMessage error={backingUp.error} />
        <TextField
          label="Restore a backup"
          type="file"
          disabled={restoring.busy}
          onChange={(event) => restore(event.currentTarget)}
        />
        {restoring.busy && <Loading>Checking the backup…</Loading>}
        <ErrorMessage error={restoring.error} />
      </Panel>
      <BackupsPanel client={client} />
      <button onClick={onLeave}>Sign out</button>
      {deleting && (
        <DeleteCampaign
          client={client}
          campaign={deleting}
          all={all}
          onDone={() => {
            setDeleted(deleting);
            setDeleting(undefined);
          }}
          onClose={() => setDeleting(undefined)}
        />
      )}
      {rekeying && (
        <NewGmLink
          api={client.campaign(rekeying.id)}
          campaign={rekeying}
          all={all}
          onDone={(gm) => open({ ...rekeying, key: gm.key }, gm)}
          onClose={() => setRekeying(undefined)}
        />
      )}
    </CenteredPage>
  );
}
