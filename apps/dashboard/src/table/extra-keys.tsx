import type { ExtraKey } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Confirm, Empty, Loaded, Panel, SelectField } from '../components/index.js';
import { useActions } from '../forms/actions.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { listed } from '../wording.js';
import { LockedOut } from './locked-out.js';
import { NewKey } from './new-key.js';

function scopeText({ commands, reads }: ExtraKey, holder: string): string {
  if (commands === null && reads === 'all') return `does all that ${holder} may`;
  const reading = reads === 'all' ? `reads all that ${holder} may` : 'reads what is public';
  if (commands?.length === 0) return `only ${reading}`;
  return `${reading}, and sends ${commands ? listed(commands) : 'any command'}`;
}

/** The viewer's extra keys. A GM can choose to see anyone's. */
export function ExtraKeys() {
  const { api, you, members, isGm, memberName, managesKeysOf, lastChange } = useTable();
  const { show } = useActions();
  const [chosen, setChosen] = useState(you.id);
  const present = members.filter(({ revoked }) => !revoked);
  const member = present.some(({ id }) => id === chosen) ? chosen : you.id;
  const keys = useRead(
    async () => ({ of: member, items: await api.all(`/members/${member}/keys`) }),
    [member, lastChange(/^member\./)],
  );
  const mayAdd = present.some((one) => one.id === member && managesKeysOf(one));
  const remove = (holder: string, { id, name }: ExtraKey) =>
    show(
      <Confirm
        title={`Delete the key ${isolate(name)}?`}
        verb="Delete"
        onConfirm={() => api.keys.delete(holder, id)}
      >
        <p>Whatever uses it is shut out at once. So is every link, key and webhook that was made with it.</p>
        <LockedOut holder={holder} keyId={id} />
      </Confirm>,
    );
  return (
    <Panel
      title="Bots and second devices"
      tools={mayAdd && <button onClick={() => show(<NewKey member={member} />)}>Make a key</button>}
    >
      {isGm && present.length > 1 && (
        <SelectField
          label="Whose keys"
          options={present.map(({ id }) => ({ id, name: memberName(id) }))}
          value={member}
          onChange={setChosen}
        />
      )}
      <Loaded read={keys}>
        {({ of, items }) =>
          items.length === 0 ? (
            <Empty>No extra keys. Give each bot or device its own, and you can shut it out alone.</Empty>
          ) : (
            <ul class="rows">
              {items.map((key) => (
                <li key={key.id} aria-label={key.name}>
                  <span class="grow">
                    <strong>{isolate(key.name)}</strong>{' '}
                    <span class="quiet">{scopeText(key, memberName(of))}</span>
                  </span>
                  <button onClick={() => remove(of, key)}>Delete</button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
