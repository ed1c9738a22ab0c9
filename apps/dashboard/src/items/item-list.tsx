import { useState } from 'preact/hooks';
import { Badge, Empty, Loaded, Menu, TextInput } from '../components/index.js';
import { DialogButton, FormButton, SendButton } from '../forms/index.js';
import { type Read, useDebounced, useRead, useTable } from '../ledger/index.js';
import { formatNumber, isolate, itemText } from '../wording.js';
import { holderName, type Item, ITEM_EVENTS, ItemDialog, PARTY } from './item-dialog.js';

/** A longer list gets a box to find things in, and shows only this many. */
const MOST_LISTED = 30;

export function useItems(query: { holder?: string; only?: 'finished' }): Read<Item[]> {
  const { api, at, lastChange } = useTable();
  const changed = lastChange(ITEM_EVENTS);
  const settled = useDebounced(changed);
  return useRead(
    () => api.all('/items', { ...query, at, limit: 1000 }),
    [query.holder, query.only, at === undefined ? changed : settled],
  );
}

function ItemMenu({ of }: { of: Item }) {
  const { isGm, cast, you, plays } = useTable();
  const { id: item, name, description, truth, holder, secret } = of;
  const [own] = isGm ? [] : cast.filter(({ player }) => player === you.id);
  const given = { item };
  if (holder !== PARTY && !plays(holder) && !isGm) return null;
  return (
    <>
      {holder === PARTY && own ? (
        <FormButton command="item.give" title={`Take ${isolate(name)}`} given={given} start={{ to: own.id }}>
          Take
        </FormButton>
      ) : (
        holder !== null && (
          <FormButton command="item.give" title={`Give ${isolate(name)}`} given={given}>
            Give
          </FormButton>
        )
      )}
      <Menu label={`More for ${isolate(name)}`}>
        <FormButton command="item.use" title={`Use up ${isolate(name)}`} given={given} />
        <FormButton command="item.gain" title={`Add more ${isolate(name)}`} given={given} />
        <FormButton
          command="item.amend"
          given={given}
          current={{ name, description, ...(isGm && { truth }) }}
        />
        <FormButton command="item.identify" title={`Identify ${isolate(name)}`} given={given} />
        <FormButton command="item.miss" title="Tell that it is missing" given={given} />
        {(secret ?? isGm) && (
          <SendButton command="item.reveal" input={given}>
            Show everyone where it is
          </SendButton>
        )}
        <FormButton command="item.destroy" title={`Destroy ${isolate(name)}`} given={given} />
      </Menu>
    </>
  );
}

interface Props {
  read: Read<Item[]>;
  empty: string;
  /** Whether each row says who has it. */
  withHolders?: boolean;
}

export function ItemList({ read, empty, withHolders }: Props) {
  const table = useTable();
  const [typed, setTyped] = useState('');
  const matches = ({ name }: Item) => name.toLowerCase().includes(typed.trim().toLowerCase());
  return (
    <Loaded read={read}>
      {(items) => {
        const found = items.filter(matches);
        return (
          <>
            {(items.length > MOST_LISTED || typed) && (
              <TextInput
                type="search"
                aria-label="Find an item"
                placeholder="Find an item"
                value={typed}
                onText={setTyped}
              />
            )}
            {items.length === 0 && <Empty>{empty}</Empty>}
            <ul class="rows">
              {found.slice(0, MOST_LISTED).map((item) => (
                <li key={item.id}>
                  <span class="grow">
                    <DialogButton class="plain opens" opens={<ItemDialog id={item.id} />}>
                      {itemText({ ...item, quantity: item.quantity || 1 })}
                    </DialogButton>{' '}
                    {withHolders && item.holder !== null && <small>{holderName(table, item.holder)}</small>}
                    {item.notedBy && <small> noted by {table.memberName(item.notedBy)}</small>}
                    {item.describedBy && !item.notedBy && (
                      <small> edited by {table.memberName(item.describedBy)}</small>
                    )}{' '}
                    {item.secret && <Badge tone="secret">Secret</Badge>}{' '}
                    {item.truth && <Badge tone="warn">More than it seems</Badge>}{' '}
                  </span>
                  {table.may('item.give') && <ItemMenu of={item} />}
                </li>
              ))}
              {found.length > MOST_LISTED && (
                <li class="quiet">and {formatNumber(found.length - MOST_LISTED)} more</li>
              )}
            </ul>
          </>
        );
      }}
    </Loaded>
  );
}
