import type { Schemas } from '@ledger/client';
import { Icon } from '../components/index.js';
import { type ReadableEvent, type Table, useTable } from '../ledger/index.js';
import { listed } from '../wording.js';

type SeenBy = Schemas['SeenBy'];

export const isSecret = ({ seenBy = 'everyone' }: ReadableEvent): boolean => seenBy !== 'everyone';

/** Who can see something, as in "Seen by the GM and Ana". */
export function seenByText({ activeMembers, memberName }: Table, seenBy: SeenBy): string {
  if (seenBy === 'everyone') return 'Seen by everyone';
  const gms = activeMembers.filter(({ role }) => seenBy.gm && role === 'gm');
  const others = seenBy.members.filter((id) => !gms.some((gm) => gm.id === id)).map(memberName);
  const all = [...(seenBy.gm ? [gms.length > 1 ? 'the GMs' : 'the GM'] : []), ...others];
  return `Seen by ${listed(all) || 'nobody'}${all.length === 1 ? ' only' : ''}`;
}

/** Who can see an event. Each side of a Trump contact has its own copy of what is said, so one copy's readers would mislead. */
export const audienceText = (table: Table, event: ReadableEvent | undefined): string =>
  event && isSecret(event) && /^trump\.(said|heard|overheard)$/.test(event.type)
    ? 'Heard by both sides and the GM'
    : seenByText(table, event?.seenBy ?? 'everyone');

/** Who can read a character's numbers and, unless the roller chooses otherwise, their rolls. */
export const readersOf = ({ open, player }: { open: boolean; player: string | null }): SeenBy =>
  open ? 'everyone' : { gm: true, members: player === null ? [] : [player] };

/** Who will see a roll or a note that a member sends with a `visibility`, or whispers `to` some. */
export function audienceOf(visibility: unknown, member: string, to: readonly string[] = []): SeenBy {
  if (to.length > 0 || visibility === 'private') return { gm: true, members: [member, ...to] };
  return visibility === 'blind' ? { gm: true, members: [] } : 'everyone';
}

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

/** A formula's prefix, such as `/gmroll`, may change who sees the roll. */
const PREFIX = /^\s*[/!]/;

interface Props {
  character: string;
  visibility: string | undefined;
  to: readonly string[] | undefined;
  formula: string;
}

/** Says who will see a roll. With no visibility chosen, it goes with its character's sheet. */
export function RollAudience({ character, visibility, to = [], formula }: Props) {
  const table = useTable();
  const roller = table.character(character);
  if (visibility || to.length > 0) return <AudienceLine seenBy={audienceOf(visibility, table.you.id, to)} />;
  return (
    <AudienceLine
      seenBy={roller ? readersOf(roller) : 'everyone'}
      unless={PREFIX.test(formula) ? ', unless the prefix says otherwise' : ''}
    />
  );
}
