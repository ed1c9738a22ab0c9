import { useActions } from '../forms/actions.js';
import { useTable } from '../ledger/table.js';
import { useAttempt } from '../parts/use-attempt.js';
import { UndoButtons } from '../time/undo.js';
import { FeedEntry } from './feed-entry.js';
import { RollBox } from './roll-box.js';
import { disclosedIn, gist } from './telling.js';

export function Feed() {
  const { feed, sitting, may, at } = useTable();
  const { report } = useActions();
  const { attempt, busy } = useAttempt();
  const [latest] = feed.entries;
  const disclosed = disclosedIn(feed.entries);
  return (
    <aside class="feed" aria-label="Feed">
      {may('dice.roll') && <RollBox />}
      <header>
        <h2 class="grow">{at === undefined ? 'What happened' : 'What had happened'}</h2>
        <UndoButtons />
      </header>
      <p class="unseen" aria-live="polite">
        {latest && at === undefined && gist(latest)}
      </p>
      <div class="scroll">
        <ol>
          {feed.entries.map((entry) => (
            <FeedEntry key={entry.seq} entry={entry} disclosed={disclosed} />
          ))}
        </ol>
        {feed.hasOlder && (
          <button
            class="older"
            disabled={busy}
            onClick={() => attempt(() => sitting.showOlder().catch(report))}
          >
            Show earlier entries
          </button>
        )}
      </div>
    </aside>
  );
}
