import { messageOf, type RecordedEvent, type Rulebook, type Seeds, type State } from '@ledger/rulebook';

/** The time of every entry, at a table and on the ledger that plays it again. */
export const ENTRY_TIME = '2000-01-01T00:00:00.000Z';

/** A command that a table accepted, with all that is needed to decide it again. */
export interface TableEntry {
  /** That of its last event. */
  readonly seq: number;
  readonly by: string;
  readonly command: string;
  /** As it was sent. */
  readonly input: object;
  readonly events: readonly RecordedEvent[];
  readonly seeds: Seeds;
  readonly rulebook: Rulebook;
  readonly before: State;
  readonly after: State;
}

export const describeEntry = ({ seq, by, command, input }: TableEntry): string =>
  `entry ${seq} (${by} sent ${command} ${JSON.stringify(input)})`;

/** The entries that a check judges: all but those which only make the campaign, seat its members or upgrade it. */
export function playIn({ entries }: { readonly entries: readonly TableEntry[] }): TableEntry[] {
  const play = entries.filter(({ rulebook, command }) => !rulebook.commands.get(command)?.internal);
  if (play.length > 0) return play;
  throw new Error('Nothing has been played at this table, so there is nothing to check.');
}

/** Adds to a rule's own error where a check met it. */
export function failedAt(where: string, cause: unknown): Error {
  return new Error(`${where}: ${messageOf(cause)}`, { cause });
}
