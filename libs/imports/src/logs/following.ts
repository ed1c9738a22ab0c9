import { fingerprintRoll, type PastRoll } from '@ledger/table';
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

/**
 * Pairs a message's rolls with those that it had. Only the rolls beyond that number are new: one that finds no pair has
 * been edited, and a message gains rolls at its end. A secret roll is revealed if it is now public and otherwise the same.
 */
function compare(rolls: readonly PastRoll[], known: readonly KnownRoll[]) {
  const unpaired = [...rolls];
  const pair = ({ fingerprint }: KnownRoll, secret: boolean) => {
    const index = unpaired.findIndex(
      (roll) => Boolean(roll.secret) === secret && fingerprintRoll(roll) === fingerprint,
    );
    return index >= 0 && unpaired.splice(index, 1).length > 0;
  };
  const changed = known.filter((roll) => !pair(roll, roll.secret));
  const turned = changed.filter((roll) => pair(roll, !roll.secret));
  return {
    gained: unpaired.slice(changed.length - turned.length),
    revealed: turned.flatMap(({ secret, seq }) => (secret ? seq : [])),
  };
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
