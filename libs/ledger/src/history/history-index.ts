import {
  type Audience,
  campaignCreated,
  campaignForked,
  campaignImported,
  disclosed,
  entryCorrected,
  entryStarred,
  inputCorrected,
  isEventOf,
  isRecord,
  redacted,
  redone,
  restated,
  type Rulebook,
  sessionAmended,
  sessionEnded,
  sessionStarted,
  undone,
  voided,
} from '@ledger/rulebook';
import { type Entry, firstSeqOf } from '../format/entry.js';
import { Annotations, isAnnotation, type SavedAnnotations } from './annotations.js';
import { Corrections, isSecret, type SavedCorrections } from './corrections.js';
import { type Disclosure, Disclosures, type SavedDisclosures } from './disclosures.js';
import { Players, type SavedPlayers } from './players.js';
import { type Redaction, Redactions } from './redactions.js';
import { isReversal, type Reversal, Reversals } from './reversals.js';
import { type Unsealing, Unsealings } from './unsealings.js';

export interface Boundary {
  readonly seq: number;
  readonly at: string;
  readonly title: string | undefined;
}

export interface SessionBounds {
  readonly number: number;
  readonly start: Boundary;
  readonly end?: Boundary;
  /** The entries that gave it another title, undone ones too. */
  readonly amendments?: readonly Boundary[];
}

/** An event that says its entry makes up for an older one. */
export interface Amends {
  readonly entry: number;
  readonly seq: number;
  readonly audience: Audience;
}

/** Where a character was created: the event, and the entry that holds it. */
type Creation = readonly [event: number, entry: number];

interface Lists {
  readonly annotations: SavedAnnotations | undefined;
  readonly creations: readonly (readonly [character: string, readonly Creation[]])[];
  readonly amends: readonly (readonly [corrected: number, readonly Amends[]])[];
  readonly corrections: SavedCorrections;
  readonly players: SavedPlayers;
  readonly reversals: readonly Reversal[];
  readonly sessions: readonly SessionBounds[];
  readonly disclosures: SavedDisclosures;
}

export interface SavedHistoryIndex {
  readonly upTo: number;
  readonly forkedAt: number;
  readonly origin: string;
  readonly hasReusedIds: boolean;
  readonly size: number;
  readonly unsealings?: readonly Unsealing[] | undefined;
  /** As JSON. These alone grow with history, and most reads need none of them, so they are unpacked on first use. */
  readonly lists?: string | undefined;
  readonly redactions?: readonly Redaction[] | undefined;
  readonly setBacks?: readonly number[] | undefined;
}

function unpack(json: string | undefined) {
  const lists = JSON.parse(json ?? '{}') as Partial<Lists>;
  const reversals = new Reversals();
  for (const reversal of lists.reversals ?? []) reversals.add(reversal);
  return {
    reversals,
    annotations: new Annotations(lists.annotations),
    creations: new Map(lists.creations),
    amends: new Map(lists.amends),
    corrections: new Corrections(lists.corrections),
    players: new Players(reversals, lists.players),
    sessions: [...(lists.sessions ?? [])],
    disclosures: new Disclosures(lists.disclosures),
  };
}

const TAG_LENGTH = 16;

const NOTHING_YET: SavedHistoryIndex = { upTo: 0, forkedAt: 0, origin: '', hasReusedIds: false, size: 0 };

/**
 * What is known about a campaign's history and cannot be kept in its state, because no undo takes it back: the undos
 * and redos themselves, disclosures, unsealings, corrections, sessions, the latest fork, which character had an id when, and who played them.
 */
export class HistoryIndex {
  /** The last entry noted. */
  upTo: number;
  forkedAt: number;
  /** The id of the campaign that was created or imported, and from which this one descends by forks. */
  origin: string;
  /** Whether any character id has been given a second time. */
  hasReusedIds: boolean;
  /** How many items the lists hold. */
  size: number;
  readonly redactions: Redactions;
  readonly unsealings: Unsealings;
  /** The positions after which the entries' times go backwards. */
  setBacks: readonly number[];

  private packed: string | undefined;
  private unpacked: ReturnType<typeof unpack> | undefined;

  constructor(
    private readonly rulebook: Rulebook,
    {
      upTo,
      forkedAt,
      origin,
      hasReusedIds,
      size,
      lists,
      unsealings,
      redactions,
      setBacks = [],
    } = NOTHING_YET,
  ) {
    this.unsealings = new Unsealings(unsealings);
    this.hasReusedIds = hasReusedIds;
    this.upTo = upTo;
    this.forkedAt = forkedAt;
    this.origin = origin;
    this.size = size;
    this.packed = lists;
    this.redactions = new Redactions(redactions);
    this.setBacks = setBacks;
  }

  get reversals(): Reversals {
    return this.lists.reversals;
  }

  get annotations(): Annotations {
    return this.lists.annotations;
  }

  get corrections(): Corrections {
    return this.lists.corrections;
  }

  get players(): Players {
    return this.lists.players;
  }

  /** Every id that a character has had, undone ones too. */
  get characterIds(): Iterable<string> {
    return this.lists.creations.keys();
  }

  get sessions(): readonly SessionBounds[] {
    return this.lists.sessions;
  }

  /** The audiences that an event has been disclosed to. */
  disclosuresOf(seq: number, counts?: (disclosure: Disclosure) => boolean): readonly Audience[] | undefined {
    return this.lists.disclosures.of(seq, counts);
  }

  /** The events that make up for any of an entry's, undone ones too. */
  amendsFor({ events }: Entry): Amends[] {
    const { amends } = this.lists;
    return amends.size === 0 ? [] : events.flatMap(({ seq }) => amends.get(seq) ?? []);
  }

  /** The event that created the character who had an id at a position, if anyone had it. */
  creationOf(character: string, position: number): number | undefined {
    const live = ([event, entry]: Creation) => event <= position && !this.reversals.isUndone(entry, position);
    return this.lists.creations.get(character)?.findLast(live)?.[0];
  }

  /** The entries that the reversal numbered `seq` undoes, redoes or corrects, with those that these correct. */
  reversedBy(seq: number): number[] {
    const { reversals, corrections } = this.lists;
    const entries = reversals.all[reversals.countUpTo(seq) - 1]?.entries ?? [];
    return [...entries, ...corrections.targetsOf([seq, ...entries])];
  }

  /** Takes note of an entry. Doing so twice is harmless. What it takes from one, undo/carrying-over.ts lets no correction change. */
  note(entry: Entry): void {
    const { seq, at, events } = entry;
    if (seq <= this.upTo) return;
    this.upTo = seq;
    this.redactions.note(entry);
    if (isReversal(entry)) this.noteReversal(entry);
    for (const event of events.map(this.rulebook.upcast)) {
      const rights = this.rulebook.rightsChangedBy(event);
      if (rights?.player !== undefined) {
        this.players.note(rights.character, [event.seq, seq, rights.player]);
        this.size++;
      }
      if (isEventOf(redacted, event) || isEventOf(entryStarred, event))
        this.lists.disclosures.inherit(event.seq, event.data.entry);
      const character = this.rulebook.characterCreatedBy(event);
      if (character !== undefined) this.noteCreation(character, [event.seq, seq]);
      else if (isEventOf(disclosed, event)) {
        const { events: shown, to } = event.data;
        this.lists.disclosures.note(shown, { seq: event.seq, audience: event.audience, to });
        this.size += shown.length;
      } else if (isEventOf(sessionStarted, event)) {
        this.lists.sessions.push({ number: event.data.number, start: { seq, at, title: event.data.title } });
      } else if (isEventOf(sessionEnded, event)) {
        const open = this.lists.sessions.pop();
        if (open) this.lists.sessions.push({ ...open, end: { seq, at, title: event.data.title } });
      } else if (isEventOf(sessionAmended, event)) {
        this.noteAmendment(event.data.number, { seq, at, title: event.data.title });
      } else if (isAnnotation(event)) {
        this.annotations.note(seq, event);
        this.size++;
      } else if (isEventOf(entryCorrected, event)) {
        this.noteAmends(event.data.corrects, { entry: seq, seq: event.seq, audience: event.audience });
      } else if (event.type === campaignForked.type) this.forkedAt = event.seq;
      else if (isEventOf(campaignCreated, event) || isEventOf(campaignImported, event))
        this.origin = event.data.id;
    }
    this.unsealings.note({ seq, events }, this.forkedAt);
  }

  /** Takes note of an entry's time, given that of the one before. */
  noteTime(entry: Entry, before: string): void {
    if (entry.at < before) this.setBacks = [...this.setBacks, firstSeqOf(entry) - 1];
  }

  save(): SavedHistoryIndex {
    const { upTo, forkedAt, origin, hasReusedIds, size, packed, unpacked } = this;
    const lists: Lists | undefined = unpacked && {
      annotations: unpacked.annotations.save(),
      creations: [...unpacked.creations],
      amends: [...unpacked.amends],
      corrections: unpacked.corrections.save(),
      players: unpacked.players.save(),
      reversals: unpacked.reversals.all,
      sessions: unpacked.sessions,
      disclosures: unpacked.disclosures.save(),
    };
    const setBacks = this.setBacks.length > 0 ? this.setBacks : undefined;
    const saved = {
      upTo,
      forkedAt,
      origin,
      hasReusedIds,
      size,
      unsealings: this.unsealings.save(),
      setBacks,
    };
    return { ...saved, redactions: this.redactions.save(), lists: lists ? JSON.stringify(lists) : packed };
  }

  private get lists() {
    this.unpacked ??= unpack(this.packed);
    this.packed = undefined;
    return this.unpacked;
  }

  private noteCreation(character: string, creation: Creation): void {
    const earlier = this.lists.creations.get(character) ?? [];
    this.lists.creations.set(character, [...earlier, creation]);
    this.hasReusedIds ||= earlier.length > 0;
    this.size++;
  }

  private noteAmendment(number: number, amendment: Boundary): void {
    const { sessions } = this.lists;
    const session = sessions[number - 1];
    if (session)
      sessions[number - 1] = { ...session, amendments: [...(session.amendments ?? []), amendment] };
    this.size++;
  }

  private noteAmends(corrected: number, one: Amends): void {
    const { amends } = this.lists;
    amends.set(corrected, [...(amends.get(corrected) ?? []), one]);
    this.size++;
  }

  private noteReversal({ seq, hash, command, events }: Entry): void {
    const { corrections } = this;
    let reversal: Reversal = { seq, tag: hash.slice(0, TAG_LENGTH), undoes: false, entries: [] };
    const reached: number[] = [];
    for (const event of events) {
      if (isEventOf(undone, event) || isEventOf(redone, event)) {
        const { entries } = event.data;
        reversal = { ...reversal, undoes: event.type === undone.type, entries };
      } else if (isEventOf(voided, event)) {
        reversal = { ...reversal, undoes: true, voids: event.data.entry };
        corrections.add({ seq, entry: event.data.entry });
      } else if (isEventOf(inputCorrected, event)) {
        const input = 'input' in command.input && isRecord(command.input.input) ? command.input.input : {};
        corrections.add({ seq, entry: event.data.entry, input });
      } else if (isEventOf(restated, event)) {
        for (const one of event.data.entries) {
          corrections.replace({ ...one, by: seq, isSecret: isSecret(event) });
          reached.push(one.entry);
          this.size += one.events.length;
        }
      }
    }
    const targets = corrections.targetsOf([seq, ...reversal.entries]);
    const first = reached.concat(targets).reduce((a, b) => Math.min(a, b), Infinity);
    const restatesFrom = first < Infinity ? Math.min(first, reversal.entries[0] ?? first) : undefined;
    this.reversals.add({ ...reversal, restatesFrom });
    this.size++;
  }
}
