import { type Audience, EVERYONE, type RecordedEvent } from '@ledger/rulebook';

/** Whom an event has been shown to, with the event that says so. That may be a secret too. */
export interface Disclosure extends Pick<RecordedEvent, 'seq' | 'audience'> {
  readonly to: Audience;
}

export interface SavedDisclosures {
  readonly toAll: readonly number[];
  readonly toSome: readonly (readonly [number, readonly Disclosure[]])[];
}

const TO_ALL: readonly Audience[] = [EVERYONE];

/** The wider audiences that sealed events have been given, by their numbers. */
export class Disclosures {
  private readonly toAll: Set<number>;
  private readonly toSome: Map<number, Disclosure[]>;

  constructor(saved?: SavedDisclosures) {
    this.toAll = new Set(saved?.toAll);
    this.toSome = new Map(saved?.toSome.map(([seq, disclosures]) => [seq, [...disclosures]]));
  }

  /** An event's further audiences, by the disclosures that `count`. */
  of(seq: number, counts: (disclosure: Disclosure) => boolean = () => true): readonly Audience[] | undefined {
    if (this.toAll.has(seq)) return TO_ALL;
    return this.toSome.get(seq)?.flatMap((disclosure) => (counts(disclosure) ? disclosure.to : []));
  }

  note(events: readonly number[], disclosure: Disclosure): void {
    for (const seq of events) {
      if (disclosure.to === EVERYONE) this.toAll.add(seq);
      else if (!this.toSome.get(seq)?.push(disclosure)) this.toSome.set(seq, [disclosure]);
    }
  }

  /** Gives an event about another the disclosures that the other has had so far. */
  inherit(seq: number, from: number): void {
    for (const disclosure of this.toSome.get(from) ?? []) this.note([seq], disclosure);
  }

  save(): SavedDisclosures {
    return { toAll: [...this.toAll], toSome: [...this.toSome] };
  }
}
