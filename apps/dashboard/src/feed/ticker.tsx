import { useTable } from '../ledger/table.js';
import { gist } from './telling.js';

/** The newest entry, for a screen too narrow to show the feed beside a tab. */
export function Ticker({ onOpen }: { onOpen: () => void }) {
  const [latest] = useTable().feed.entries;
  return latest ? (
    <button class="ticker" key={latest.seq} onClick={onOpen}>
      <span>{gist(latest)}</span>
    </button>
  ) : null;
}
