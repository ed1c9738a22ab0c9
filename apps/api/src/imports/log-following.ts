import type { RunTask } from '@ledger/imports';
import { isVisible, type Reader } from '@ledger/ledger';
import { findLoggedRolls, type LoggedRoll } from '@ledger/projections';
import { THE_PUBLIC } from '@ledger/rulebook';
import { imports, rollFollowed, type Tool } from '@ledger/table';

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

/**
 * The rolls that must not be brought in again. A follower leaves out a followed roll that was undone, and only a plain
 * import brings it back. An undone import comes back with any whole log, but not with a change, which would make play of
 * it. Once a roll has come back, only the later copy counts.
 */
function listKnown(reader: Reader, rolls: readonly LoggedRoll[], follow: Follow | undefined): LoggedRoll[] {
  const keyOf = ({ message, fingerprint }: LoggedRoll) => `${message} ${fingerprint}`;
  const imported = rolls.filter(({ type }) => type !== rollFollowed.type);
  const lastCopy = new Map(imported.map((roll) => [keyOf(roll), roll.entry]));
  const lastImport = new Map(imported.map(({ message, entry }) => [message, entry]));
  return rolls.filter((roll) => {
    if (reader.counts(roll.entry)) return true;
    if (roll.type === rollFollowed.type) return follow && (lastCopy.get(keyOf(roll)) ?? 0) < roll.entry;
    return follow === 'changes' && lastImport.get(roll.message) === roll.entry;
  });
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
 * Has the worker drop the rolls that the campaign knows, and counts them. For a followed log it also gives the entries to disclose.
 * `replaces` is the first undone entry, since the last import that counts, whose rolls come back.
 * The work grows with the upload, and not with the campaign.
 */
export async function dropKnownRolls(reader: Reader, run: RunTask, tool: Tool, follow: Follow | undefined) {
  let dropped = 0;
  const revealed: number[] = [];
  let replaces: number | undefined;
  const { last } = imports.of(reader.state);
  if (last === null && reader.history.reversals.all.length === 0) return { dropped, revealed, replaces };
  for (let messages; (messages = await run('nextMessages'));) {
    const logged = await findLoggedRolls(reader, tool, messages);
    const rolls = listKnown(reader, logged, follow);
    const known = new Set(rolls);
    for (const roll of logged)
      if (!known.has(roll) && roll.entry > (last ?? 0)) replaces = Math.min(roll.entry, replaces ?? Infinity);
    const changes = await run(
      'dropKnown',
      rolls.map((roll) => ({ ...roll, secret: roll.audience !== null })),
    );
    dropped += changes.dropped;
    if (follow) revealed.push(...listRevealed(reader, rolls, new Set(changes.revealed)));
  }
  return { dropped, revealed, replaces };
}
