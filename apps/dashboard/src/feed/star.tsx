import type { Entry } from '@ledger/client';
import { Icon, useRequest } from '../components/index.js';
import { useActions } from '../forms/index.js';
import { starIn, useTable, standingEvents } from '../ledger/index.js';

/** An entry's star, which anyone who plays can give or take off. */
export function Star({ entry }: { entry: Entry }) {
  const { may } = useTable();
  const { send, report } = useActions();
  const { run, busy } = useRequest();
  const { seq, undone, starred = false } = entry;
  if (undone || starIn(entry) || standingEvents(entry).length === 0) return null;
  if (!may('ledger.star'))
    return starred ? (
      <span class="star" role="img" aria-label="Starred">
        <Icon name="star" />
      </span>
    ) : null;
  return (
    <button
      class="plain star"
      aria-label={`Star entry ${seq}`}
      title="A starred moment opens the recap"
      aria-pressed={starred}
      aria-busy={busy}
      onClick={() => run(() => send('ledger.star', { entry: seq, starred: !starred }).catch(report))}
    >
      <Icon name="star" />
    </button>
  );
}
