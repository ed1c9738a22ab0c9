import { EVERYONE, type Keyed, type RecordedEvent, type Restatement } from '@ledger/rulebook';
import type { Outline } from '../format/entry.js';

/** An entry that says what an older one should have been. */
export interface Correction {
  readonly seq: number;
  readonly entry: number;
  /** The fields that it replaces. Without any, it voids the entry. */
  readonly input?: Keyed<unknown> | undefined;
}

/** What replaces an entry's public events, or else its secret ones, from the entry `by` on. */
export interface Replacement extends Restatement {
  readonly by: number;
  readonly isSecret: boolean;
}

export interface SavedCorrections {
  readonly corrections: readonly Correction[];
  readonly replacements: readonly Replacement[];
}

type Addressed = Outline['events'][number];

export const isSecret = ({ audience }: Pick<RecordedEvent, 'audience'>): boolean => audience !== EVERYONE;

/** An entry that now has more events than it has numbers for gives its last number to the rest. */
export const withinEntry = <E extends Addressed>(events: readonly E[], entry: number): E[] =>
  events.map((event) => (event.seq > entry ? { ...event, seq: entry } : event));

function file<T extends { readonly entry: number }>(byEntry: Map<number, T[]>, item: T): void {
  if (!byEntry.get(item.entry)?.push(item)) byEntry.set(item.entry, [item]);
}

/**
 * Every correction so far, and the events that have been restated. A restatement is never taken back: the undo of a
 * correction restates the same entries once more.
 */
export class Corrections {
  private readonly bySeq = new Map<number, Correction>();
  private readonly byEntry = new Map<number, Correction[]>();
  private readonly replacements = new Map<number, Replacement[]>();

  constructor(saved?: SavedCorrections) {
    for (const correction of saved?.corrections ?? []) this.add(correction);
    for (const replacement of saved?.replacements ?? []) this.replace(replacement);
  }

  add(correction: Correction): void {
    this.bySeq.set(correction.seq, correction);
    file(this.byEntry, correction);
  }

  replace(replacement: Replacement): void {
    file(this.replacements, replacement);
  }

  /** The correction that an entry is, if it is one. */
  at(seq: number): Correction | undefined {
    return this.bySeq.get(seq);
  }

  /** The corrections that name an entry, oldest first, and undone ones too. */
  of(entry: number): readonly Correction[] {
    return this.byEntry.get(entry) ?? [];
  }

  /** The entries that have restated an entry up to position `asOf`, oldest first. */
  restatedBy(entry: number, asOf: number): number[] {
    const all = this.replacements.get(entry);
    return all ? [...new Set(all.flatMap(({ by }) => (by <= asOf ? by : [])))] : [];
  }

  /** The entry that restated an entry last, as of a position. It is 0 while the entry stands as stored. */
  versionOf(entry: number, asOf: number): number {
    return this.replacements.get(entry)?.findLast(({ by }) => by <= asOf)?.by ?? 0;
  }

  /** The entries that some entries correct, for those that are corrections. */
  targetsOf(entries: readonly number[]): number[] {
    return entries.flatMap((seq) => this.bySeq.get(seq)?.entry ?? []);
  }

  /** An entry's events as of a position, numbered as they were decided, which may be beyond its last. */
  decidedEvents<E extends Addressed>(
    { seq, events }: Outline<E>,
    asOf: number,
  ): readonly (E | RecordedEvent)[] {
    const all = this.replacements.get(seq);
    if (!all?.some(({ by }) => by <= asOf)) return events;
    const half = (secret: boolean) =>
      all.findLast((one) => one.by <= asOf && one.isSecret === secret)?.events ??
      events.filter((event) => isSecret(event) === secret);
    return [...half(false), ...half(true)].sort((a, b) => a.seq - b.seq);
  }

  /** The events that stand for an entry as of a position: its own, unless it has been restated by then. */
  eventsOf<E extends Addressed>(entry: Outline<E>, asOf: number): readonly (E | RecordedEvent)[] {
    const events = this.decidedEvents(entry, asOf);
    return events === entry.events ? events : withinEntry(events, entry.seq);
  }

  /** An entry's stored events, and then any that stand in their place as of a position. Whoever is shown it gets both. */
  storedAndRestated<E extends Addressed>(entry: Outline<E>, asOf: number): readonly (E | RecordedEvent)[] {
    const events = this.eventsOf(entry, asOf);
    return events === entry.events ? events : [...entry.events, ...events];
  }

  save(): SavedCorrections {
    return { corrections: [...this.bySeq.values()], replacements: [...this.replacements.values()].flat() };
  }
}
