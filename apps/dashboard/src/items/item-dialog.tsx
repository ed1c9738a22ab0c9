import type { Schemas } from '@ledger/client';
import { Badge, Dialog, Loaded } from '../components/index.js';
import { type Table, useRead, useTable } from '../ledger/index.js';
import { itemText, listed } from '../wording.js';

export type Item = Schemas['Item'];

export const ITEM_EVENTS = /^item\./;

export const PARTY = 'party';

export const holderName = ({ nameOf }: Table, holder: string): string =>
  holder === PARTY ? 'The stash' : nameOf(holder);

const knownToText = ({ memberName }: Table, members: readonly string[] | 'everyone') =>
  `Known to ${members === 'everyone' ? members : listed(['the GM', ...members.map(memberName)])}`;

function Provenance({ of }: { of: Item }) {
  const table = useTable();
  return (
    <section aria-label="Provenance">
      <h3>Who has had it, as far as you know</h3>
      <ol class="rows">
        {of.provenance.map(({ holder, seq, session, knownTo }, place) => (
          <li key={place}>
            <strong class="grow">{holderName(table, holder)}</strong>
            {knownTo && <Badge tone="secret">{knownToText(table, knownTo)}</Badge>}
            <small>
              {seq === null ? 'since some time that you do not know' : `from #${seq}`}
              {session !== null && `, in session ${session}`}
            </small>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** All that the viewer knows of one item. */
export function ItemDialog({ id }: { id: string }) {
  const table = useTable();
  const { api, at, lastChange, memberName } = table;
  const read = useRead(() => api.get(`/items/${id}`, { at }), [lastChange(ITEM_EVENTS)]);
  const { value } = read;
  return (
    <Dialog title={value ? itemText({ ...value, quantity: value.quantity || 1 }) : 'An item'}>
      <Loaded read={read}>
        {(item) => (
          <>
            <p>
              {item.holder === null ? 'It is gone, or missing.' : `${holderName(table, item.holder)} has it.`}
              {item.notedBy && ` ${memberName(item.notedBy)} noted it down.`}
              {item.describedBy && ` ${memberName(item.describedBy)} last renamed or described it.`}
            </p>
            {item.description && <blockquote dir="auto">{item.description}</blockquote>}
            {item.truth && (
              <p class="advice passage">
                <strong>The truth:</strong> <bdi>{item.truth}</bdi>{' '}
                <Badge tone="secret">{knownToText(table, item.identifiedTo ?? [])}</Badge>
              </p>
            )}
            <Provenance of={item} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
