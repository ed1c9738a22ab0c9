import type { NewExtraKey } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Copyable } from '../components/copyable.js';
import { Confirm, Notice } from '../components/dialog.js';
import { KeyLink } from '../components/key-link.js';
import { useActions } from '../forms/actions.js';
import { isolate } from '../isolate.js';
import { sendOnce } from '../ledger/send-once.js';
import { useTable } from '../ledger/table.js';
import { typedList } from './typed-list.js';

const SCOPES = {
  dice: { title: 'Roll dice: a dice bot', commands: ['dice.roll'] },
  read: { title: 'Only read: an overlay', commands: [] },
  some: { title: 'Send the commands that I list', commands: [] },
  all: { title: 'Everything: a second device', commands: undefined },
};
type Scope = keyof typeof SCOPES;

export function NewKey({ member }: { member: string }) {
  const { api, memberName } = useTable();
  const { show, close } = useActions();
  const [scope, setScope] = useState<Scope>('dice');
  const issue = async (form: FormData) => {
    const commands = scope === 'some' ? typedList(form.get('commands') as string) : SCOPES[scope].commands;
    const reads = form.has('secrets') ? 'all' : 'public';
    const wanted: NewExtraKey = { name: form.get('name') as string, ...(commands && { commands, reads }) };
    const { key } = await sendOnce(['issue key', api.id, member, wanted], (options) =>
      api.keys.issue(member, wanted, options),
    );
    return <IssuedKey name={wanted.name} memberKey={key} isForDevice={!commands} />;
  };
  return (
    <Confirm
      title={`An extra key for ${memberName(member)}`}
      verb="Make the key"
      onClose={close}
      onConfirm={issue}
      onDone={show}
    >
      <label class="field">
        <span>What it is for</span>
        <input name="name" required maxLength={200} autoComplete="off" placeholder="Dice bot" />
      </label>
      <label class="field">
        <span>What it may do</span>
        <select value={scope} onChange={(event) => setScope(event.currentTarget.value as Scope)}>
          {Object.entries(SCOPES).map(([value, { title }]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {scope === 'some' && (
        <label class="field">
          <span>Commands</span>
          <input
            name="commands"
            required
            autoComplete="off"
            autocapitalize="off"
            placeholder="dice.roll, character.*"
          />
        </label>
      )}
      {scope !== 'all' && (
        <label class="check">
          <input type="checkbox" name="secrets" /> Let it read {memberName(member)}’s secrets too
        </label>
      )}
      <p class="quiet">
        {scope === 'all'
          ? `It reads all that ${memberName(member)} can, secrets too.`
          : 'Otherwise it reads only what is public.'}{' '}
        The whole table sees that it was made, and what is sent with it.
      </p>
    </Confirm>
  );
}

function IssuedKey({
  name,
  memberKey,
  isForDevice,
}: {
  name: string;
  memberKey: string;
  isForDevice: boolean;
}) {
  const { close } = useActions();
  return (
    <Notice title={`The key for ${isolate(name)}`} onClose={close}>
      <p>
        {isForDevice ? 'Open this link on the other device.' : 'Give it to the bot alone.'} It is shown only
        now.
      </p>
      {isForDevice ? (
        <KeyLink label="The link" memberKey={memberKey} />
      ) : (
        <Copyable label="The key" text={memberKey} />
      )}
    </Notice>
  );
}
