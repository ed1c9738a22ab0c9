import { canonical } from '@ledger/witness';
import { type Audience, EVERYONE, GM_ONLY } from '../audience.js';
import type { RecordedEvent } from '../definitions/event.js';
import type { Standing } from './checked-context.js';

// A reaction or a policy adds to commands that its author may never have seen played in secret, such as a blind roll.
// So what it adds is no more public than what it follows, unless it names an audience.

/** Blanks count as any sealed event does, or the answer would tell them apart. */
function narrowestOf(events: readonly RecordedEvent[]): Audience {
  const secret = events.map(({ audience }) => audience).filter((audience) => audience !== EVERYONE);
  const [first = EVERYONE] = secret;
  if (secret.every((audience) => canonical(audience) === canonical(first))) return first;
  if (secret.every(({ gm }) => gm)) return GM_ONLY;
  throw new Error('It follows secrets that no one person sees. Give its event an audience.');
}

/** `followed` gives nothing while a reaction's command is still to be decided. */
export const following = (followed: () => readonly RecordedEvent[] | undefined): Standing => ({
  audience() {
    const events = followed();
    if (events) return narrowestOf(events);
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
