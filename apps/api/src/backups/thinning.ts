import type { BackupName, Reason } from './backup-name.js';

const DAY_MS = 24 * 60 * 60_000;

/** These may hold play that no other file has. */
export const KEPT_FOR_GOOD: readonly Reason[] = ['replaced', 'rescued'];

const dayOf = ({ at }: BackupName) => Math.floor(Date.parse(at) / DAY_MS);

/**
 * Each rule keeps the newest backup of each of the last so many groups. Only groups that have a backup count, so neither
 * a long break nor a wrong clock ages them all at once.
 */
const RULES: readonly { readonly last: number; readonly groupOf: (backup: BackupName) => unknown }[] = [
  { last: 3, groupOf: ({ number }) => number },
  { last: 4, groupOf: ({ number, reason }) => (reason === 'session' ? number : undefined) },
  { last: 2, groupOf: ({ number, reason }) => (reason === 'upgrade' ? number : undefined) },
  { last: 7, groupOf: dayOf },
  // Day 0 was a Thursday, and a week starts on Monday.
  { last: 4, groupOf: (backup) => Math.floor((dayOf(backup) + 3) / 7) },
  { last: 12, groupOf: ({ at }) => at.slice(0, 'YYYY-MM'.length) },
];

/** The backups to remove, given all of a store's, newest first. Damaged ones never push out sound ones. */
export function findSurplus<Backup extends BackupName>(backups: readonly Backup[]): Backup[] {
  const thinned = backups.filter(({ reason }) => !KEPT_FOR_GOOD.includes(reason));
  const kept = new Set<Backup>();
  for (const sound of [true, false]) {
    for (const { last, groupOf } of RULES) {
      const groups = new Set();
      for (const backup of thinned) {
        const group = backup.sound === sound ? groupOf(backup) : undefined;
        if (group === undefined || groups.has(group) || groups.size === last) continue;
        groups.add(group);
        kept.add(backup);
      }
    }
  }
  return thinned.filter((backup) => !kept.has(backup));
}
