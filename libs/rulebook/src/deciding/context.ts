import type { Formula } from '@ledger/dice';
import type { Audience, Viewer } from '../audience.js';
import type { EventType, RecordedEvent, State } from '../definitions/event.js';
import type { Rules } from '../definitions/rule-change.js';
import type { Modifier } from '../shapes.js';
import type { CardsDrawn, DiceRolled } from './events.js';

export interface Drawer {
  readonly character?: string | undefined;
  /** Everyone by default. */
  readonly audience?: Audience | undefined;
}

export interface Roller extends Drawer {
  readonly modifiers?: readonly Modifier[] | undefined;
  readonly label?: string | undefined;
  /** Who rolls, if it is for no character. */
  readonly member?: string | undefined;
}

export interface Dice {
  /** Emits `dice.rolled`. Entered faces serve the first roll; the server makes any further one. */
  roll(roller?: Roller): DiceRolled & { readonly seq: number };
}

export interface Pile {
  /** Emits `cards.drawn`. */
  draw(drawer?: Drawer): CardsDrawn & { readonly seq: number };
}

export const QUOTE_KINDS = ['cost', 'difficulty', 'time', 'odds', 'warning'] as const;
export type QuoteKind = (typeof QUOTE_KINDS)[number];

export type QuoteText = string | (() => string | undefined);

export interface Quote {
  readonly kind: QuoteKind;
  readonly text: string;
}

/**
 * All that a command may read and do. A command asks for all its dice and cards, and makes every refusal, before its
 * first draw: a refusal that depended on a face would let a player probe the seed. The context enforces that order.
 */
export interface CommandContext {
  /** Includes the events emitted so far. */
  readonly state: State;
  /** The entry's own rules version: the newest for a new entry, and an older one when an old entry is decided again. */
  readonly rules: Rules;
  readonly sender: Viewer;
  /** The number of the entry's first event. */
  readonly seq: number;
  /** The events emitted so far. */
  readonly events: readonly RecordedEvent[];

  /** Returns the event's `seq`. The audience is everyone by default, and the GM in their place if it names a hidden NPC. */
  emit<D>(type: EventType<D>, data: NoInfer<D>, audience?: Audience): number;

  /** Emits blank sealed events, where the number of stubs would otherwise betray a secret. They go to the GM by default. */
  pad(count: number, audience?: Audience): void;

  /**
   * Shows earlier events to everyone, or to a wider audience. No undo takes that back. Only `knownTo` learns whom they
   * were shown to, so this also lets an event of the same entry reach people who must not know of each other.
   */
  disclose(events: readonly number[], to?: Audience, knownTo?: Audience): void;

  /**
   * An id that tells nothing: not a name, nor when the thing was made, nor how many were made with it. It comes from the
   * hidden seed, so the entry must have a sealed event.
   */
  opaqueId(prefix: string, isTaken?: (id: string) => boolean): string;

  /**
   * States a price or a warning for whoever asks for an offer, such as "3 XP" or "DC 25". It comes before the first
   * draw, and holds only what the sender may know. A real decision ignores it, and never calls a function given as text.
   * A function that gives nothing states nothing.
   */
  quote(kind: QuoteKind, text: QuoteText): void;

  /** Reads dice notation as this entry's rules do. */
  formula(typed: string): Formula;
  /**
   * Asks for dice that may or may not be rolled. With `gmOnly`, a player may not enter their faces. With
   * `stored`, the formula came from `storedFormula`, and no dialect applies to it. `enteredAs` is their key in
   * `rolled`, where that must not be recorded as their purpose.
   */
  dice(
    purpose: string,
    formula: string,
    options?: { readonly gmOnly?: boolean; readonly stored?: boolean; readonly enteredAs?: string },
  ): Dice;

  /** Asks for `count` of a pile's cards. `entered` is a real deck's draw, which the rule has checked against the pile. */
  pile(purpose: string, from: readonly string[], count: number, entered?: readonly string[]): Pile;
}
