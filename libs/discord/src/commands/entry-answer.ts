import type { Entry, Event, EventOf } from '@ledger/client';
import type { Answer } from '../answer.js';

const MAX_FACES = 100;

const isPublic = ({ audience, seenBy }: Event) => (seenBy ?? audience) === 'everyone';

function describeFaces({ faces, dice }: EventOf<'dice.rolled'>['data']): string[] {
  if (faces.length === 0 || faces.length > MAX_FACES) return [];
  const shown = faces.map((face, index) => (dice[index]?.kept === false ? `(${face})` : String(face)));
  return [`Dice: ${shown.join(', ')}`];
}

const describe = (event: Event) => [
  event.text,
  ...(event.type === 'dice.rolled' ? describeFaces(event.data) : []),
];

/**
 * Tells what a command did. The channel gets it only if the command's own event is public, and every other that the key
 * was shown: Discord lets anyone who sees an answer see the options that were typed. `ifSealed` is for when the key is not
 * shown that event.
 */
export function answerWith({ events }: Entry, ifSealed: string): Answer {
  const shown = events.filter((event): event is Event => !('sealed' in event));
  const lines = shown.filter(({ padding, echo }) => !padding && !echo).flatMap(describe);
  if (shown[0] !== events[0]) return { lines: [ifSealed, ...lines] };
  return { lines, isPublic: shown.every(isPublic) };
}
