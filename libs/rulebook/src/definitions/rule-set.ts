import type { Audience, Cast, Viewer } from '../audience.js';
import type { ResolveAlias } from '../input/aliases.js';
import type { InputContext } from '../input/field.js';
import { isRecord, type Keyed } from '../keyed.js';
import type { Settings } from '../campaign/settings.js';
import type { Account } from './account.js';
import type { Aliases } from './aliases.js';
import type { Awaited, Choices } from './choices.js';
import type { Command, Reaction } from './command.js';
import type { EventType, Listener, RecordedEvent, State } from './event.js';
import type { Policy } from './policy.js';
import type { ProjectionDefinition } from './projection.js';
import type { Revelation } from './revelation.js';
import type { RuleChange } from './rule-change.js';
import type { Collection, Sheet, View } from './view.js';

/** The codes that a module exports as `REFUSALS`. */
interface Refusals {
  readonly defines: 'refusals';
  readonly codes: readonly string[];
}

export type Definition =
  | Refusals
  | Command
  | Reaction
  | Policy
  | EventType
  | Listener
  | View
  | Collection
  | ProjectionDefinition
  | Sheet
  | Account
  | Settings
  | RuleChange
  | Revelation
  | Aliases
  | Awaited;

export interface RuleSet {
  /** The prefix of its commands and views, and its key in sheets and settings. */
  readonly name: string;
  readonly title: string;
  /** The keys that its events tally into a session's totals. */
  readonly totals?: readonly string[];
  readonly definitions: readonly Definition[];
  /** What its cards are called, by the purpose of a draw. The sentence for any other draw only counts them. */
  readonly cardNames?: Keyed<(card: string) => string>;
}

/** A definition, with the game it comes from. Definitions of every campaign have none. */
export type WithGame<P> = P & { readonly game?: RuleSet | undefined };

/** Where a view is served, under a campaign. */
export const pathOf = ({ game, path }: WithGame<{ readonly path: string }>) =>
  game ? `${game.name}/${path}` : path;

/** A change in who may see a character's secrets. */
export interface RightsChange {
  readonly character: string;
  /** Who plays them from now on. Without it the change is to who may read the sheet, which concerns everyone. */
  readonly player?: string | null;
}

/** The rule set that every campaign has, which knows the characters. */
export interface BaseRuleSet extends RuleSet {
  /** The choices of a field that takes a character, and declares none of its own. */
  readonly characterChoices: Choices;
  /** Who may read a character's numbers. Nothing, if the state has no such character. */
  sheetAudienceOf(state: State, character: string): Audience | undefined;
  castOf(state: State, viewer?: Viewer): Cast;
  /** Reads the aliases that a viewer may use in place of characters' ids. Nothing, if no character has one. */
  aliasesFor(state: State, viewer: Viewer): ResolveAlias | undefined;
  /** Whether these rules keep from the table every event that names this character. */
  isUnknownToTable(context: InputContext, character: string): boolean;
  /** The id of the character that an event creates, if it creates one. */
  characterCreatedBy(event: RecordedEvent): string | undefined;
  rightsChangedBy(event: RecordedEvent): RightsChange | undefined;
}

const isDefinition = (exported: unknown): exported is Definition =>
  isRecord(exported) && typeof exported.defines === 'string';

/** The commands, events, views and so on that some modules export, in an order that no module loader can change. */
export function definitionsIn(...modules: readonly Readonly<Record<string, unknown>>[]): Definition[] {
  const exported = modules.flatMap((module) =>
    Object.keys(module)
      .sort()
      .map((name) => (name === 'REFUSALS' ? { defines: 'refusals', codes: module[name] } : module[name])),
  );
  return [...new Set(exported.filter(isDefinition))];
}
