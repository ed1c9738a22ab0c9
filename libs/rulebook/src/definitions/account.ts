import { z } from 'zod';
import type { Audience } from '../audience.js';
import { isRecord } from '../keyed.js';
import type { Data } from '../shapes.js';
import type { EventType, RecordedEvent, State } from './event.js';

/** An account's numbers at one position. */
export const Balances = z
  .strictObject({ balance: z.int(), max: z.int().optional(), temporary: z.int().optional() })
  .meta({ id: 'Balances' });
export type Balances = Data<typeof Balances>;

/** One balance of an account. `key` tells apart the members of a family, such as gold from arrows. */
export interface Holding {
  readonly character: string;
  readonly key?: string | undefined;
}

/** A number on a sheet, or a family of them, whose history is given as a statement and as a series. */
export interface Account {
  readonly defines: 'account';
  /** What `of` calls it, after the name of its game if it has one. */
  readonly name: string;
  /** The events that change it. Each must name the character in a `CharacterId` field. In an outside game any other change gets a line too. */
  readonly events: readonly Pick<EventType, 'type'>[];
  /** What a statement shows for a character who has no such number. */
  readonly blank: Balances;
  /** There for a family, which `of` calls `name:KEY`. */
  readonly family?: {
    /** The key for a name as someone typed it, if it can have one. */
    keyOf(typed: string, state: State, character?: string): string | undefined;
    keysOf(state: State, character: string): readonly string[];
  };
  /** The balances that one of its events is a line in. */
  changedBy(event: RecordedEvent): readonly Holding[];
  /** Nothing, if the character has no such number. */
  balancesOf(state: State, holding: Holding): Balances | undefined;
  /** Who may know the number: the same as for the character's sheet. */
  audienceOf(state: State, character: string): Audience;
}

/** The holding of the character in an event's `character` field. */
export function ofItsCharacter({ data }: RecordedEvent): Holding[] {
  return isRecord(data) && typeof data.character === 'string' ? [{ character: data.character }] : [];
}

type Optional = 'blank' | 'changedBy';

export function account(
  definition: Omit<Account, 'defines' | Optional> & Partial<Pick<Account, Optional>>,
): Account {
  return { defines: 'account', blank: { balance: 0 }, changedBy: ofItsCharacter, ...definition };
}
