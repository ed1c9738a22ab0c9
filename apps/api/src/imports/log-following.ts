import type { RunTask } from '@ledger/imports';
import { isVisible, type Reader } from '@ledger/ledger';
import { findLoggedRolls, type LoggedRoll } from '@ledger/projections';
import { THE_PUBLIC } from '@ledger/rulebook';
import { rollFollowed, type Tool } from '@ledger/table';

/** Whether an upload is a whole log, or only the messages that have changed since. */
export type Follow = 'start' | 'changes';

/** How far back the rolls of a whole log count as play. The first holds even for a session that nobody has ended. */
const REACH_MS = { inSession: 12 * 3_600_000, outsideSession: 10 * 60_000 };

/**
 * The time from which a log's rolls count as play, and before which they are past rolls. A change is play whatever its
 * time, since Foundry takes that from the roller's clock, and an old message may gain a new roll.
 */
export function startOfPlay({ history }: Reader, follow: Follow): number {
  if (follow === 'changes') return 0;
  const session = history.sessions.at(-1);
  if (!session || session.end) return Date.now() - REACH_MS.outsideSession;
  return Math.max(Date.parse(session.start.at), Date.now() - REACH_MS.inSession);
}

/** A log that was imported, undone and imported again has each roll twice. This keeps the later one. */
function withoutReplaced(reader: Reader, rolls: readonly LoggedRoll[]): LoggedRoll[] {
  const keyOf = ({ message, fingerprint }: LoggedRoll) => `${message} ${fingerprint}`;
  const past = rolls.filter(({ type }) => type !== rollFollowed.type);
  const latest = new Map(past.map((roll) => [keyOf(roll), roll.entry]));
  return rolls.filter((roll) => reader.counts(roll.entry) || (latest.get(keyOf(roll)) ?? 0) <= roll.entry);
}

/** The followed entries in which every secret roll has been revealed. An entry of past rolls holds other messages too. */
function listRevealed(reader: Reader, rolls: readonly LoggedRoll[], revealed: ReadonlySet<number>): number[] {
  const everyone = reader.as(THE_PUBLIC);
  const sealed = rolls.filter((roll) => roll.type === rollFollowed.type && !isVisible(everyone, roll));
  const stillSecret = new Set(sealed.flatMap(({ seq, entry }) => (revealed.has(seq) ? [] : entry)));
  const entries = new Set(sealed.map(({ entry }) => entry));
  return [...entries].filter((entry) => reader.counts(entry) && !stillSecret.has(entry));
}

/**
 * Has the worker drop the rolls that the campaign has or has had, and counts them. It also gives the entries to disclose.
 * The work grows with the upload, and not with the campaign.
 */
export async function dropKnownRolls(reader: Reader, run: RunTask, tool: Tool) {
  let dropped = 0;
  const revealed: number[] = [];
  for (let messages; (messages = await run('nextMessages'));) {
    const rolls = withoutReplaced(reader, await findLoggedRolls(reader, tool, messages));
    const changes = await run(
      'dropKnown',
      rolls.map((roll) => ({ ...roll, secret: roll.audience !== null })),
    );
    dropped += changes.dropped;
    revealed.push(...listRevealed(reader, rolls, new Set(changes.revealed)));
  }
  return { dropped, revealed };
}
