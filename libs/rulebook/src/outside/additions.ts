import { canonical } from '@ledger/witness';
import { type Audience, EVERYONE, GM_ONLY } from '../audience.js';
import type { RecordedEvent } from '../definitions/event.js';
import { isRecord } from '../keyed.js';
import type { Standing } from './checked-context.js';

// A reaction or a policy adds to commands that its author may never have seen played in secret, such as a blind roll.
// So what it adds is no more public than what it follows, unless it names an audience.

const characterIn = (data: unknown) => (isRecord(data) ? data.character : undefined);

/** One command may act on several characters. What follows for one of them is not sealed by another's closed sheet. */
function bearingOn(added: unknown, events: readonly RecordedEvent[]): readonly RecordedEvent[] {
  const character = characterIn(added);
  if (character === undefined || !events.some(({ data }) => characterIn(data) === character)) return events;
  return events.filter(
    ({ audience, data }) => audience === EVERYONE || !audience.sheets || characterIn(data) === character,
  );
}

/** Blanks count as any sealed event does, or the answer would tell them apart. */
function narrowestOf(events: readonly RecordedEvent[]): Audience {
  const secret = events.map(({ audience }) => audience).filter((audience) => audience !== EVERYONE);
  const [first = EVERYONE] = secret;
  if (secret.every((audience) => canonical(audience) === canonical(first))) return first;
  if (secret.every(({ gm }) => gm)) return GM_ONLY;
  throw new Error('It follows secrets that no one person sees. Give its event an audience.');
}

/** `followed` gives nothing while a reaction's command is still to be decided. */
export const ofReaction = (followed: () => readonly RecordedEvent[] | undefined): Standing => ({
  audience(data) {
    const events = followed();
    if (events) return narrowestOf(bearingOn(data, events));
    throw new Error(
      'Before the command, which may be a secret, an event must name its audience. Or emit it in the function that the reaction returns.',
    );
  },
  checkMayDraw() {
    if (!followed())
      throw new Error(
        'It draws before the command, which may still refuse. Only ask for dice there, and roll them in the function that the reaction returns.',
      );
  },
});

export const ofPolicy = (followed: readonly RecordedEvent[]): Standing => ({
  audience: (data) => narrowestOf(bearingOn(data, followed)),
  checkMayAsk() {
    throw new Error(
      'A policy cannot roll or draw, since its command may have done so. Use a reaction, or await a command.',
    );
  },
});
