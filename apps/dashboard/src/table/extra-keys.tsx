import type { ExtraKey, NewExtraKey } from '@ledger/client';
import { useState } from 'preact/hooks';
import {
  AS_TYPED,
  Checkbox,
  Confirm,
  Copyable,
  KeyLink,
  List,
  Loaded,
  Notice,
  Panel,
  parseList,
  SelectField,
  TextField,
} from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { sendOnce, useRead, useTable } from '../ledger/index.js';
import { isolate, listed } from '../wording.js';
import { LockedOut } from './invitation.js';

function scopeText({ commands, reads, seesOwnRolls }: ExtraKey, holder: string): string {
  if (commands === null && reads === 'all') return `does all that ${holder} may`;
  const readingPublic = `reads what is public${seesOwnRolls ? ' and its own rolls' : ''}`;
  const reading = reads === 'all' ? `reads all that ${holder} may` : readingPublic;
  if (commands?.length === 0) return `only ${reading}`;
  if (commands?.join() === 'dice.roll') return `${reading}, and rolls dice`;
  return `${reading}, and sends ${commands ? listed(commands) : 'any command'}`;
}

/** The viewer's extra keys. A GM can choose to see anyone's. */
export function ExtraKeys() {
  const { api, you, activeMembers, isGm, memberName, managesKeysOf, lastChange } = useTable();
  const [chosen, setChosen] = useState(you.id);
  const member = activeMembers.some(({ id }) => id === chosen) ? chosen : you.id;
  const keys = useRead(
    async () => ({ of: member, items: await api.all(`/members/${member}/keys`) }),
    [member, lastChange(/^member\./)],
  );
  const mayAdd = activeMembers.some((one) => one.id === member && managesKeysOf(one));

  return (
    <Panel
      title="Bots and second devices"
      tools={mayAdd && <DialogButton opens={<NewKey member={member} />}>Make a key</DialogButton>}
    >
      {isGm && activeMembers.length > 1 && (
        <SelectField
          label="Whose keys"
          options={activeMembers.map(({ id }) => ({ id, name: memberName(id) }))}
          value={member}
          onChange={setChosen}
        />
      )}
      <Loaded read={keys}>
        {({ of, items }) => (
          <List
            of={items}
            empty="No extra keys. Give each bot or device its own, and you can shut it out alone."
          >
            {(key) => (
              <li key={key.id} aria-label={key.name}>
                <span class="grow">
                  <strong>{isolate(key.name)}</strong>{' '}
                  <span class="quiet">{scopeText(key, memberName(of))}</span>
                  <small class="block">
                    Made in entry {key.seq}
                    {key.code === 'unused' && '. Its code has not been used'}
                  </small>
                </span>
                <DialogButton opens={<DeleteKey holder={of} of={key} />}>Delete</DialogButton>
              </li>
            )}
          </List>
        )}
      </Loaded>
    </Panel>
  );
}

function DeleteKey({ holder, of }: { holder: string; of: ExtraKey }) {
  const { api, memberName } = useTable();
  const { id, name, seq } = of;
  return (
    <Confirm
      title={`Delete the key ${isolate(name)}?`}
      verb="Delete"
      onConfirm={() => api.keys.delete(holder, id)}
    >
      <p class="quiet">
        It was made in entry {seq}, and {scopeText(of, memberName(holder))}.
      </p>
      <p>Whatever uses it is shut out at once. So is every link, key and webhook that was made with it.</p>
      <LockedOut holder={holder} keyId={id} />
    </Confirm>
  );
}

const SCOPES = {
  dice: 'Roll dice: a dice bot',
  read: 'Only read: an overlay',
  some: 'Send the commands that I list',
  all: 'Everything: a second device',
};

function NewKey({ member }: { member: string }) {
  const { api, memberName } = useTable();
  const { show } = useActions();
  const [scope, setScope] = useState('dice');
  const issue = async (form: FormData) => {
    const commands =
      scope === 'some' ? parseList(form.get('commands') as string) : { dice: ['dice.roll'], read: [] }[scope];
    const reads = form.has('secrets') ? 'all' : 'public';
    const wanted: NewExtraKey = { name: form.get('name') as string, ...(commands && { commands, reads }) };
    const { key } = await sendOnce(['issue key', api.id, member, wanted], (options) =>
      api.keys.issue(member, wanted, options),
    );
    return (
      <Notice title={`The key for ${isolate(wanted.name)}`}>
        <p>
          {commands ? 'Give it to the bot alone.' : 'Open this link on the other device.'} It is shown only
          now.
        </p>
        {commands ? <Copyable label="The key" text={key} /> : <KeyLink label="The link" memberKey={key} />}
      </Notice>
    );
  };
  return (
    <Confirm
      title={`An extra key for ${memberName(member)}`}
      verb="Make the key"
      onConfirm={issue}
      onDone={show}
    >
      <TextField
        label="What it is for"
        name="name"
        required
        maxLength={200}
        autoComplete="off"
        placeholder="Dice bot"
      />
      <SelectField label="What it may do" options={SCOPES} value={scope} onChange={setScope} />
      {scope === 'some' && (
        <TextField
          label="Commands"
          name="commands"
          required
          {...AS_TYPED}
          placeholder="dice.roll, character.*"
        />
      )}
      {scope !== 'all' && <Checkbox name="secrets">Let it read {memberName(member)}’s secrets too</Checkbox>}
      <p class="quiet">
        {scope === 'all'
          ? `It reads all that ${memberName(member)} can, secrets too.`
          : 'Otherwise it reads only what is public.'}{' '}
        The whole table sees that it was made, and what is sent with it.
      </p>
    </Confirm>
  );
}
