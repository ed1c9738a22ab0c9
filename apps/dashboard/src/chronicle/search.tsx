import { useState } from 'preact/hooks';
import {
  Badge,
  Empty,
  ErrorMessage,
  Loaded,
  onSubmit,
  Pager,
  Panel,
  Select,
  TextInput,
} from '../components/index.js';
import { FeedEntry } from '../feed/feed-entry.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { counted } from '../wording.js';

const PAGE = 20;

/** Half-typed text, such as an opening quotation mark, is not yet a search. */
const HAS_A_WORD = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;

/** Finds entries by their words and their sender, as the user types. */
export function Search() {
  const { members, memberName } = useTable();
  const [typed, setTyped] = useState('');
  const [by, setBy] = useState('');
  const senders = members.map(({ id }) => ({ id, name: `From ${memberName(id)}` }));
  const words = useDebounced(typed);
  const q = HAS_A_WORD.test(words) ? words : '';
  return (
    <Panel title="Search">
      <form class="search" role="search" onSubmit={onSubmit(() => undefined)}>
        <TextInput
          type="search"
          aria-label="Words to find"
          placeholder="A name, a place, any words"
          maxLength={200}
          value={typed}
          onText={setTyped}
        />
        <Select aria-label="Sent by" blank="From anyone" options={senders} value={by} onChange={setBy} />
      </form>
      {(q || by) && <Results key={`${by} ${q}`} q={q || undefined} by={by || undefined} />}
      {q && !by && <FoundRolls key={q} q={q} />}
    </Panel>
  );
}

function Results({ q, by }: { q: string | undefined; by: string | undefined }) {
  const { api, store, at, revision, head } = useTable();
  const [after, setAfter] = useState<number>();
  const read = useRead(async () => {
    const found = await api.get('/entries', { q, by, at, after, order: 'desc', limit: PAGE });
    store.check(found.items);
    return found;
  }, [after, revision, useDebounced(at ?? head)]);
  return (
    <Loaded read={read}>
      {({ items, next }) => (
        <>
          <div role="status">
            {items.length === 0 ? (
              <Empty>Nothing that you can see matches.</Empty>
            ) : (
              <small>
                {counted(items.length, 'entry', 'entries')}
                {next !== null && ', and earlier ones'}
              </small>
            )}
          </div>
          <ol class="found">
            {items.map((entry) => (
              <FeedEntry key={entry.seq} entry={entry} />
            ))}
          </ol>
          <Pager of="matches" after={after} next={next} onChange={setAfter} />
        </>
      )}
    </Loaded>
  );
}

/** The imported rolls that a search finds. The feed gives them no lines, so their entries would not show the match. */
function FoundRolls({ q }: { q: string }) {
  const { api, at, revision } = useTable();
  const [after, setAfter] = useState<number>();
  const { value, error } = useRead(
    () => api.get('/events', { q, type: ['roll.imported'], at, after, order: 'desc', limit: PAGE }),
    [after, revision, useDebounced(at)],
  );
  if (!value?.items.length) return <ErrorMessage error={error} />;
  const { items, next } = value;
  return (
    <section aria-label="Imported rolls">
      <h3>Imported rolls</h3>
      <ol class="rows">
        {items.map((event) => (
          <li key={event.seq}>
            <span class="grow">{event.text}</span>
            {event.audience !== 'everyone' && <Badge tone="secret">Rolled in secret</Badge>}
          </li>
        ))}
      </ol>
      <Pager of="rolls" after={after} next={next} onChange={setAfter} />
    </section>
  );
}
