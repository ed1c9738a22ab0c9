import { listed, Refusal } from '@ledger/rulebook';

const MOST_BLOCKERS_NAMED = 10;

function nameBlockers(blockers: readonly number[]): string {
  const more = blockers.length - MOST_BLOCKERS_NAMED;
  const named = [...blockers.slice(0, MOST_BLOCKERS_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  return `${blockers.length === 1 ? 'Entry' : 'Entries'} ${listed(named)}`;
}

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));

/** Refuses a revision that has blockers. `why` is the first one's reason, for a sender who may be told. */
export function checkNotBlocked(blockers: readonly number[], advice: string, why?: string): void {
  if (blockers.length === 0) return;
  const detail = [`${nameBlockers(blockers)} would no longer come out the same.`, why, advice].filter(
    Boolean,
  );
  throw new Refusal('against-the-rules', 'blocked', detail.join(' '), { blockers });
}
