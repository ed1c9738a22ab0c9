import { gameVersionsOf, listed, listedUpTo, Refusal, type State } from '@ledger/rulebook';

const MOST_NAMED = 10;

export function nameEntries(entries: readonly number[]): string {
  return `${entries.length === 1 ? 'Entry' : 'Entries'} ${listedUpTo(MOST_NAMED, entries)}`;
}

/** For an entry that no longer comes out the same although nothing before it has changed. An outside game can be edited. */
export function likelyCause(state: State): string {
  const games = listed(Object.keys(gameVersionsOf(state)), 'or');
  return games && ` Has a rule of ${games} been changed without a ruleChange?`;
}

/** Refuses a revision that has blockers. `why` is the first one's reason, for a sender who may be told. */
export function checkNotBlocked(blockers: readonly number[], advice: string, why?: string): void {
  if (blockers.length === 0) return;
  const detail = [`${nameEntries(blockers)} would no longer come out the same.`, why, advice].filter(Boolean);
  throw new Refusal('against-the-rules', 'blocked', detail.join(' '), { blockers });
}
