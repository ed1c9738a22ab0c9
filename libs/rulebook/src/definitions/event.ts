import type { z } from 'zod';
import type { Audience } from '../audience.js';
import type { Keyed } from '../keyed.js';
import type { Data } from '../shapes.js';
import type { RuleChange } from './rule-change.js';

/** The state of a campaign: each slice's data, under the slice's name. */
export type State = Readonly<Record<string, unknown>>;

/** Something that happened. Events are numbered 1, 2, 3… within a campaign. */
export interface RecordedEvent<D = unknown> {
  readonly seq: number;
  readonly type: string;
  readonly audience: Audience;
  readonly data: D;
}

/** Today's names, for sentences. An id that names nothing any more stands for itself. */
export interface Names {
  character(id: string): string;
  member(id: string): string;
  /** A rule set's title. */
  game(name: string): string;
  /** A house rule's title. `game` is left out for one that every campaign has. */
  houseRule(name: string, game?: string): string;
  /** What a card that was drawn for some purpose is called, if its game says. */
  card(card: string, purpose: string): string | undefined;
  /** The sentence of an event that another one holds. */
  sentence(event: RecordedEvent, names: Names): string;
}

/** A field that an event gained after its release. An entry of an earlier rules version is stored without it. */
export interface AddedField<D = never, Value = unknown> {
  readonly by: RuleChange;
  /** The value that an older event has. A required field needs one; an optional field stays absent without it. */
  upcast?(stored: Partial<D>): Value;
}

/** The uses of power over the record that a command or an event can be marked as, for the audit to list. */
export const AUDIT_MARKS = [
  'correction',
  'disclosure',
  'key',
  'settings',
  'reseeding',
  'gain',
  'sheet',
  'redaction',
] as const;
export type AuditMark = (typeof AUDIT_MARKS)[number];

export interface EventType<D = unknown> {
  readonly defines: 'event';
  readonly type: string;
  readonly summary: string;
  readonly shape: z.ZodType;
  readonly addedFields?: Readonly<Record<string, AddedField | undefined>>;
  /** Bookkeeping that recaps and the page's replay leave out. */
  readonly minor?: boolean;
  /** The audit lists it for whoever sees it, even if the rest of its entry is sealed from them. */
  readonly audit?: AuditMark;
  /** It holds words that a redaction can erase, so no slice may follow it. */
  readonly redactable?: boolean;
  /** It tells of play in another tool, and so belongs to no session here. */
  readonly imported?: boolean;
  /** It makes a hidden NPC known, and so is the one kind of public event that may name it. */
  readonly reveals?: boolean;
  /** The state keeps its number, and no rule discloses it by that. So a correction may give it to another audience. */
  readonly neverDisclosedByRules?: boolean;
  /** It tells another audience of the same thing as this type of event in its entry. Whoever sees both is told it once. */
  readonly echoes?: Pick<EventType, 'type'>;
  /** The earlier events whose words it shows, heading first. A webhook sends them with it, and a recap the heading. */
  cites?(data: D): readonly number[];
  /** Only a campaign that was played before this change has it. */
  readonly removedBy?: RuleChange;
  /** One readable sentence, without a full stop. It may use only the data, as its reader may see nothing else. */
  text(data: D, names: Names): string;
  /** What the event adds to its session's totals. */
  tally?(data: D): Keyed<number>;
  /** The slice that it changes, before that slice's first event. */
  readonly initialState?: State;
  /** Applies the event to the state. It never rolls, and never consults a rule or a setting. */
  evolve?(state: State, event: RecordedEvent<D>): State;
}

export interface EventDefinition<Shape extends z.ZodType> extends Omit<
  EventType<Data<Shape>>,
  'defines' | 'shape' | 'addedFields' | 'initialState' | 'evolve'
> {
  readonly shape: Shape;
  readonly addedFields?: {
    readonly [Field in keyof Data<Shape>]?: AddedField<Data<Shape>, Data<Shape>[Field]>;
  };
}

/** Defines an event that changes no state of its own. */
export function event<Shape extends z.ZodType>(definition: EventDefinition<Shape>): EventType<Data<Shape>> {
  return { defines: 'event', ...definition };
}

/** One slice following an event of another's. */
export interface Listener {
  readonly defines: 'listener';
  readonly type: string;
  readonly initialState: State;
  evolve(state: State, event: RecordedEvent): State;
}

export function isEventOf<D>(type: EventType<D>, event: RecordedEvent): event is RecordedEvent<D> {
  return event.type === type.type;
}
