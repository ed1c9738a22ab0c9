import {
  type Audience,
  campaignCreated,
  campaignForked,
  campaignImported,
  disclosed,
  entryCorrected,
  EVERYONE,
  isEventOf,
  redone,
  type Rulebook,
  sessionAmended,
  sessionEnded,
  sessionStarted,
  undone,
} from '@ledger/rulebook';
import type { Entry } from '../format/entry.js';
import { Players, type SavedPlayers } from './players.js';
import { type Redaction, Redactions } from './redactions.js';
import { type Reversal, Reversals } from './reversals.js';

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
export interface Correction {
  readonly entry: number;
  readonly seq: number;
  readonly audience: Audience;
}

/** Where a character was created: the event, and the entry that holds it. */
type Creation = readonly [event: number, entry: number];

interface Lists {
  readonly creations: readonly (readonly [character: string, readonly Creation[]])[];
  readonly corrections: readonly (readonly [corrected: number, readonly Correction[]])[];
  readonly players: SavedPlayers;
  readonly reversals: readonly Reversal[];
  readonly sessions: readonly SessionBounds[];
  readonly shownToAll: readonly number[];
  readonly shownToSome: readonly (readonly [number, readonly Audience[]])[];
}

export interface SavedHistoryIndex {
  readonly upTo: number;
  readonly forkedAt: number;
  readonly origin: string;
  readonly hasReusedIds: boolean;
  readonly size: number;
  /** As JSON. These alone grow with history, and most reads need none of them, so they are unpacked on first use. */
  readonly lists?: string | undefined;
  readonly redactions?: readonly Redaction[] | undefined;
}

function unpack(json: string | undefined) {
  const lists = JSON.parse(json ?? '{}') as Partial<Lists>;
  const reversals = new Reversals();
  for (const reversal of lists.reversals ?? []) reversals.add(reversal);
  return {
    reversals,
    creations: new Map(lists.creations),
    corrections: new Map(lists.corrections),
    players: new Players(reversals, lists.players),
    sessions: [...(lists.sessions ?? [])],
    shownToAll: new Set(lists.shownToAll),
    shownToSome: new Map(lists.shownToSome),
  };
}

const TAG_LENGTH = 16;
const TO_ALL: readonly Audience[] = [EVERYONE];

const NOTHING_YET: SavedHistoryIndex = { upTo: 0, forkedAt: 0, origin: '', hasReusedIds: false, size: 0 };

/**
 * What is known about a campaign's history and cannot be kept in its state, because no undo takes it back: the undos
 * and redos themselves, disclosures, corrections, sessions, the latest fork, which character had an id when, and who played them.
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

  private packed: string | undefined;
  private unpacked: ReturnType<typeof unpack> | undefined;

  constructor(
    private readonly rulebook: Rulebook,
    { upTo, forkedAt, origin, hasReusedIds, size, lists, redactions } = NOTHING_YET,
  ) {
    this.hasReusedIds = hasReusedIds;
    this.upTo = upTo;
    this.forkedAt = forkedAt;
    this.origin = origin;
    this.size = size;
    this.packed = lists;
    this.redactions = new Redactions(redactions);
  }

  get reversals(): Reversals {
    return this.lists.reversals;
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
  disclosuresOf(seq: number): readonly Audience[] | undefined {
    return this.lists.shownToAll.has(seq) ? TO_ALL : this.lists.shownToSome.get(seq);
  }

  /** The corrections that name any of an entry's events, undone ones too. */
  correctionsOf({ events }: Entry): Correction[] {
    const { corrections } = this.lists;
    return corrections.size === 0 ? [] : events.flatMap(({ seq }) => corrections.get(seq) ?? []);
  }

  /** The event that created the character who had an id at a position, if anyone had it. */
  creationOf(character: string, position: number): number | undefined {
    const live = ([event, entry]: Creation) => event <= position && !this.reversals.isUndone(entry, position);
    return this.lists.creations.get(character)?.findLast(live)?.[0];
  }

  /** Takes note of an entry. Doing so twice is harmless. */
  note({ seq, at, hash, events }: Entry): void {
    if (seq <= this.upTo) return;
    this.upTo = seq;
    this.redactions.note(events);
    for (const event of events.map(this.rulebook.upcast)) {
      const rights = this.rulebook.rightsChangedBy(event);
      if (rights?.player !== undefined) {
        this.players.note(rights.character, [event.seq, seq, rights.player]);
        this.size++;
      }
      const character = this.rulebook.characterCreatedBy(event);
      if (character !== undefined) this.noteCreation(character, [event.seq, seq]);
      else if (isEventOf(disclosed, event)) this.widen(event.data.events, event.data.to);
      else if (isEventOf(undone, event) || isEventOf(redone, event)) {
        const undoes = event.type === undone.type;
        this.reversals.add({ seq, tag: hash.slice(0, TAG_LENGTH), undoes, entries: event.data.entries });
        this.size++;
      } else if (isEventOf(sessionStarted, event)) {
        this.lists.sessions.push({ number: event.data.number, start: { seq, at, title: event.data.title } });
      } else if (isEventOf(sessionEnded, event)) {
        const open = this.lists.sessions.pop();
        if (open) this.lists.sessions.push({ ...open, end: { seq, at, title: event.data.title } });
      } else if (isEventOf(sessionAmended, event)) {
        this.noteAmendment(event.data.number, { seq, at, title: event.data.title });
      } else if (isEventOf(entryCorrected, event)) {
        this.noteCorrection(event.data.corrects, { entry: seq, seq: event.seq, audience: event.audience });
      } else if (event.type === campaignForked.type) this.forkedAt = event.seq;
      else if (isEventOf(campaignCreated, event) || isEventOf(campaignImported, event))
        this.origin = event.data.id;
    }
  }

  save(): SavedHistoryIndex {
    const { upTo, forkedAt, origin, hasReusedIds, size, packed, unpacked } = this;
    const lists: Lists | undefined = unpacked && {
      creations: [...unpacked.creations],
      corrections: [...unpacked.corrections],
      players: unpacked.players.save(),
      reversals: unpacked.reversals.all,
      sessions: unpacked.sessions,
      shownToAll: [...unpacked.shownToAll],
      shownToSome: [...unpacked.shownToSome],
    };
    return {
      upTo,
      forkedAt,
      origin,
      hasReusedIds,
      size,
      lists: lists ? JSON.stringify(lists) : packed,
      redactions: this.redactions.save(),
    };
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

  private noteCorrection(corrected: number, correction: Correction): void {
    const { corrections } = this.lists;
    corrections.set(corrected, [...(corrections.get(corrected) ?? []), correction]);
    this.size++;
  }

  private widen(events: readonly number[], to: Audience): void {
    const { shownToAll, shownToSome } = this.lists;
    for (const seq of events) {
      if (to === EVERYONE) shownToAll.add(seq);
      else shownToSome.set(seq, [...(shownToSome.get(seq) ?? []), to]);
    }
    this.size += events.length;
  }
}
