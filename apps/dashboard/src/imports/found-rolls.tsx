import { useState } from 'preact/hooks';
import { Badge, ErrorMessage, Pager } from '../components/index.js';
import { useTable } from '../ledger/table.js';
import { useDebounced, useRead } from '../ledger/use-read.js';

const PAGE = 20;

/** The imported rolls that a search finds. The feed gives them no lines, so their entries would not show the match. */
export function FoundRolls({ q }: { q: string }) {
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
