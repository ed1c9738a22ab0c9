import type { NewExtraKey } from '@ledger/client';
import { useState } from 'preact/hooks';
import {
  Checkbox,
  Confirm,
  Copyable,
  KeyLink,
  Notice,
  SelectField,
  TextField,
  typedList,
} from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { isolate } from '../isolate.js';
import { sendOnce } from '../ledger/send-once.js';
import { useTable } from '../ledger/table.js';

const SCOPES = {
  dice: 'Roll dice: a dice bot',
  read: 'Only read: an overlay',
  some: 'Send the commands that I list',
  all: 'Everything: a second device',
};

export function NewKey({ member }: { member: string }) {
  const { api, memberName } = useTable();
  const { show } = useActions();
  const [scope, setScope] = useState('dice');
  const issue = async (form: FormData) => {
    const commands =
      scope === 'some' ? typedList(form.get('commands') as string) : { dice: ['dice.roll'], read: [] }[scope];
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
          autoComplete="off"
          autocapitalize="off"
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
