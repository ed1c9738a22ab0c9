import type { CampaignClient, KeyedMember, LedgerClient, ListedCampaign } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Checkbox, Confirm, Loaded, SelectField, TextField } from '../components/index.js';
import { isProblem, NotSent, sendOnce, useRead } from '../ledger/index.js';
import { isolate, listed } from '../wording.js';
import { CampaignFacts, type FactsProps } from './campaign-facts.js';
import { forgetKey, savedKeys } from './saved-keys.js';

interface DeleteProps extends FactsProps {
  client: LedgerClient;
  onDone: () => void;
  onClose: () => void;
}

/** Deleting is final, so the admin must type a word. It is not the name, which their keyboard may be unable to type. */
export function DeleteCampaign({ client, campaign, all, ...dialog }: DeleteProps) {
  const { id, name } = campaign;
  const [changes, setChanges] = useState(0);
  const listForks = async () => (await client.listCampaigns({ forksOf: id }).catch(unlessGone)) ?? [];
  const read = useRead(listForks, [changes]);
  const restored = all.filter(({ origin }) => origin?.kind === 'imported' && origin.from === id);

  async function erase(form: FormData): Promise<void> {
    if ((form.get('word') as string).trim().toLowerCase() !== 'delete')
      throw new NotSent('Nothing was deleted. Type the word “delete” to go ahead.');
    const forks = (await listForks()).map((fork) => fork.id);
    if (!forks.every((fork) => read.value?.some((shown) => shown.id === fork))) {
      setChanges(changes + 1);
      throw new NotSent('Nothing was deleted. It has a fork that was not listed here, so look again.');
    }
    const ticked = form.getAll('forks') as string[];
    const except = forks.filter((fork) => !ticked.includes(fork));
    await client.deleteCampaign(id, { confirm: id, forks: 'delete', except }).catch(unlessGone);
    for (const { key } of savedKeys())
      if ([id, ...ticked].some((deleted) => key.startsWith(`${deleted}.`))) forgetKey(key);
  }
  return (
    <Confirm title={`Delete ${isolate(name)}?`} verb="Delete for good" onConfirm={erase} {...dialog}>
      <blockquote>
        <CampaignFacts campaign={campaign} all={all} />
      </blockquote>
      <p>
        Its whole history is erased from this server and from the server’s automatic backups, and every link
        to it stops working. <strong>This cannot be undone.</strong> Exports and copies that were made by hand
        are not erased.
      </p>
      {restored.length > 0 && (
        <p>
          What was restored from an export of it stays on this server:{' '}
          {listed(restored.map((copy) => isolate(copy.name)))}.
        </p>
      )}
      <Loaded read={read}>{(forks) => forks.length > 0 && <ForksToDelete forks={forks} all={all} />}</Loaded>
      <TextField label="Type “delete” to confirm" name="word" required autocomplete="off" />
    </Confirm>
  );
}

/** An earlier try, or someone else, may have deleted the campaign. */
function unlessGone(error: unknown): undefined {
  if (!isProblem(error, 404)) throw error;
}

const ForksToDelete = ({ forks, all }: Pick<FactsProps, 'all'> & { forks: readonly ListedCampaign[] }) => (
  <fieldset class="stack">
    <legend>Forks to delete with it</legend>
    {forks.map((fork) => (
      <Checkbox key={fork.id} name="forks" value={fork.id} defaultChecked>
        <CampaignFacts campaign={fork} all={all} />
      </Checkbox>
    ))}
    <small>
      Untick one that is still played. It then keeps its copy of this campaign’s history, with the names and
      notes, and only its own links open it.
    </small>
  </fieldset>
);

interface LinkProps extends FactsProps {
  api: CampaignClient;
  onDone: (gm: KeyedMember) => void;
  onClose: () => void;
}

/** Replaces one GM's key, with the admin key. */
export function NewGmLink({ api, campaign, all, ...dialog }: LinkProps) {
  const read = useRead(
    async () => (await api.all('/members')).filter(({ role, revoked }) => role === 'gm' && !revoked),
    [],
  );
  const replace = async (form: FormData) => {
    const gm = form.get('gm');
    if (typeof gm !== 'string') throw new NotSent('The list of GMs has not come yet.');
    return sendOnce(['replace key', api.id, gm], (options) => api.replaceKey(gm, options));
  };
  return (
    <Confirm
      title={`A new GM link for ${isolate(campaign.name)}?`}
      verb="Replace the link"
      onConfirm={replace}
      {...dialog}
    >
      <blockquote>
        <CampaignFacts campaign={campaign} all={all} />
      </blockquote>
      <Loaded read={read}>
        {(gms) => (
          <SelectField
            label="Whose link to replace"
            name="gm"
            required
            blank={gms.length > 1 && 'Choose…'}
            options={gms.map(({ id, label }) => ({ id, name: label }))}
          />
        )}
      </Loaded>
      <p>Their old link stops working, and the whole table sees that it was replaced.</p>
    </Confirm>
  );
}
