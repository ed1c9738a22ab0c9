import { Icon } from '../components/index.js';
import { useTable } from '../ledger/table.js';
import { type SeenBy, seenByText } from './seen-by.js';

/** Says who will see something, before it is sent. */
export function AudienceLine({ seenBy, unless = '' }: { seenBy: SeenBy; unless?: string }) {
  const isOpen = seenBy === 'everyone';
  return (
    <small class={isOpen ? 'audience' : 'audience secret'} aria-live="polite">
      <Icon name={isOpen ? 'eye' : 'lock'} /> {seenByText(useTable(), seenBy)}
      {unless}
    </small>
  );
}
