import { FormButton } from '../forms/index.js';
import { type ReadableEvent, useTable } from '../ledger/index.js';

/** A button that answers a whisper, to the same people, or words that came through a Trump. */
export function Reply({ event }: { event: ReadableEvent }) {
  const { you, activeMembers, plays, trump } = useTable();
  if (event.type === 'trump.heard') {
    const { contact, character } = event.data;
    if (!plays(character) || !trump?.contacts.some(({ id }) => id === contact)) return null;
    return <FormButton command="trump.say" title="Reply" given={{ contact, character }} />;
  }
  if (!['note.added', 'dice.rolled'].includes(event.type) || event.audience === 'everyone') return null;
  const { members = [] } = event.audience;
  const to = members.filter((id) => id !== you.id && activeMembers.some((member) => member.id === id));
  return to.length > 0 ? (
    <FormButton command="note.add" title="Reply" start={{ to }} upFront={['to', 'character']} />
  ) : null;
}
