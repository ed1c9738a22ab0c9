import { fingerprintRoll, parseFingerprint, type PastRoll } from '@ledger/table';
import { LOG_LIMITS } from '../limits.js';
import type { ChatLog } from './chat-log.js';

const MESSAGES_IN_A_GROUP = 250;

/** A roll that a message has given the campaign before. */
export interface KnownRoll {
  readonly message: string;
  /** Its event. */
  readonly seq: number;
  readonly fingerprint: string;
  readonly secret: boolean;
}

export function* inGroups(ids: Iterable<string>): Generator<string[], undefined> {
  let group: string[] = [];
  for (const id of ids) {
    if (group.push(id) < MESSAGES_IN_A_GROUP) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

type Likeness = (roll: PastRoll, known: KnownRoll) => boolean;

const isUnedited: Likeness = (roll, known) => fingerprintRoll(roll) === known.fingerprint;
const isSame: Likeness = (roll, known) => Boolean(roll.secret) === known.secret && isUnedited(roll, known);
const hasFormula: Likeness = (roll, known) => roll.formula === parseFingerprint(known.fingerprint).formula;
const hasFaces: Likeness = (roll, known) => roll.faces.join() === parseFingerprint(known.fingerprint).faces;

/** How an edited roll is found again, the surest way first. With nothing to go by, the message has gained rolls at its end. */
const AFTER_AN_EDIT: readonly Likeness[] = [
  (roll, known) => hasFormula(roll, known) && hasFaces(roll, known),
  hasFormula,
  hasFaces,
  () => true,
];

/**
 * Pairs each roll that a message had with one that it has, and those left over are new. A secret roll is revealed if it
 * is now public and otherwise the same.
 */
function compare(rolls: readonly PastRoll[], known: readonly KnownRoll[]) {
  const gained = [...rolls];
  const unpaired = new Set(known);
  const pair = (isLike: Likeness) =>
    [...unpaired].filter((old) => {
      const index = gained.findIndex((roll) => isLike(roll, old));
      if (index < 0) return false;
      gained.splice(index, 1);
      return unpaired.delete(old);
    });
  pair(isSame);
  const turned = pair(isUnedited);
  for (const likeness of AFTER_AN_EDIT) pair(likeness);
  return { gained, revealed: turned.flatMap(({ secret, seq }) => (secret ? seq : [])) };
}

/** Leaves out the rolls that are known, and counts them. It also gives the events of those that have been revealed. */
export function dropKnown(
  log: ChatLog,
  known: readonly KnownRoll[],
): { dropped: number; revealed: number[] } {
  const byMessage = new Map<string, KnownRoll[]>();
  for (const roll of known) if (!byMessage.get(roll.message)?.push(roll)) byMessage.set(roll.message, [roll]);
  const before = log.rolls;
  const revealed = [...byMessage].flatMap(([message, own]) => {
    const changes = compare(log.rollsIn(message), own);
    log.keepRolls(message, changes.gained);
    return changes.revealed;
  });
  return { dropped: before - log.rolls, revealed };
}

/** Takes the newest messages since a time out of a log, and gives the rolls of each, oldest first. */
export function takeNewest(log: ChatLog, since: number): (readonly PastRoll[])[] {
  const newest: (readonly PastRoll[])[] = [];
  for (const rolls of log.inOrder())
    if ((rolls[0]?.time ?? 0) >= since && newest.push(rolls) > LOG_LIMITS.followed) newest.shift();
  for (const [roll] of newest) if (roll) log.dropRolls(roll.message);
  return newest;
}
