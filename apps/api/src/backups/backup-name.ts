export const REASONS = [
  'session',
  'daily',
  'access',
  'start',
  'stop',
  'upgrade',
  'manual',
  'restored',
  'replaced',
  'rescued',
] as const;
export type Reason = (typeof REASONS)[number];

/** What a backup's file name says. */
export interface BackupName {
  /** Its place among its store's backups, which a wrong clock cannot upset. */
  readonly number: number;
  /** In UTC, to the second. */
  readonly at: string;
  readonly reason: Reason;
  /** Whether every campaign in it matched its hashes. */
  readonly sound: boolean;
}

const NAME = /^(\d+)-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z-([a-z]+)(-damaged)?\.db$/;

/** As in `00042-2026-03-07T224109Z-session.db`. Windows allows no colon. */
export function formatName({ number, at, reason, sound }: BackupName): string {
  return `${String(number).padStart(5, '0')}-${at.replaceAll(':', '')}-${reason}${sound ? '' : '-damaged'}.db`;
}

export function parseName(name: string): BackupName | undefined {
  const [, number, hour, minute, second, word, damaged] = NAME.exec(name) ?? [];
  const reason = REASONS.find((one) => one === word);
  return reason && { number: Number(number), at: `${hour}:${minute}:${second}Z`, reason, sound: !damaged };
}
