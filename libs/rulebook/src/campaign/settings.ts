import { type Dialect, DIALECTS } from '@ledger/dice';
import { diceDialectOf } from '../deciding/formulas.js';
import type { State } from '../definitions/event.js';
import type { RuleChange } from '../definitions/rule-change.js';
import { nested, orNull } from '../input/compound-types.js';
import { type FieldType, type InputClass, type InputContext, OptionalField, Title } from '../input/field.js';
import { flag, oneOf, whole } from '../input/field-types.js';
import { checkUnderRules } from '../input/read-input.js';
import { isRecord, type Keyed, lookup } from '../keyed.js';
import { gameVersionsOf } from './game-versions.js';
import { campaign } from './state.js';

/** A rule set's house rules, kept under its name in the campaign's settings. */
export interface Settings<Values extends object = object> {
  readonly defines: 'settings';
  readonly ruleSet: string;
  readonly input: InputClass;
  of(state: State): Values;
}

/** The defaults that house rules had before a rule change. Campaigns that began before the change keep them. */
export interface FormerDefaults<Values> {
  readonly until: RuleChange;
  readonly defaults: Partial<Values>;
}

export function settings<I extends object>(
  ruleSet: string,
  input: InputClass<I>,
  defaults: Readonly<Required<I>>,
  formerly: readonly FormerDefaults<Required<I>>[] = [],
): Settings<Readonly<Required<I>>> {
  const newestFirst = formerly.toSorted((a, b) => b.until.since - a.until.since);
  const of = (state: State) => {
    const { rules: serverRules, settings } = campaign.of(state);
    const rules = lookup(gameVersionsOf(state), ruleSet)?.first ?? serverRules;
    let values = defaults;
    for (const former of newestFirst)
      if (rules < former.until.since) values = { ...values, ...former.defaults };
    const chosen = lookup(settings, ruleSet);
    return isRecord(chosen) ? { ...values, ...chosen } : values;
  };
  return { defines: 'settings', ruleSet, input, of };
}

const TABLE_DICE = ['off', 'gm', 'all'] as const;
type TableDice = (typeof TABLE_DICE)[number];

export function tableDiceOf(state: State): TableDice {
  return (campaign.of(state).settings.tableDice as TableDice | undefined) ?? 'gm';
}

export function hitPointRulesOf(state: State) {
  const chosen: { hitPointFloor?: number | null; longRestHeals?: boolean } = campaign.of(state).settings;
  const { hitPointFloor = null, longRestHeals = true } = chosen;
  return { hitPointFloor, longRestHeals };
}

const LEVEL_TABLES = ['third-edition', 'fifth-edition', 'none'] as const;
type LevelTable = (typeof LEVEL_TABLES)[number];

/** Unless the GM has chosen, a table with none of the games, or with a floor of 0 hit points, is taken to play the fifth edition. */
export function levelTableOf(state: State): LevelTable {
  const { settings, rulesets } = campaign.of(state);
  const usual = rulesets.length === 0 || settings.hitPointFloor === 0 ? 'fifth-edition' : 'third-edition';
  return (settings.levelTable as LevelTable | undefined) ?? usual;
}

export function settingsInputFor(houseRules: readonly Settings[]): InputClass {
  class SettingsInput {
    @Title('Who may enter real dice')
    @OptionalField(oneOf(TABLE_DICE), 'Who may enter real dice and cards; gm by default')
    tableDice?: TableDice;
    @OptionalField(
      oneOf(DIALECTS),
      'Whose reading settles dice notation that tools read differently; auto, the default, refuses it',
    )
    diceDialect?: Dialect;
    @Title('Lowest hit points')
    @OptionalField(
      orNull(whole(-1_000_000, 0)),
      'Nobody falls below this, such as 0 in fifth edition; null, the default, sets no floor',
    )
    hitPointFloor?: number | null;
    @Title('A long rest heals')
    @OptionalField(flag, 'A long rest restores all hit points; true by default')
    longRestHeals?: boolean;
    @Title('XP for each level')
    @OptionalField(
      oneOf(LEVEL_TABLES),
      'The edition of D&D by which a sheet says that the next level is reached',
    )
    levelTable?: LevelTable;
  }
  for (const { ruleSet, input } of houseRules) {
    OptionalField(nested(input), `House rules for ${ruleSet}`)(SettingsInput.prototype, ruleSet);
  }
  return SettingsInput;
}

const dialectIn = (chosen: unknown) => (chosen as { diceDialect?: Dialect }).diceDialect;

/** The input field for settings. A formula in them is read in the dice dialect that the same input sets. */
export function settingsField(settingsInput: InputClass): FieldType {
  return {
    ...nested(settingsInput),
    nestedContext: (value, context) => ({ ...context, dialect: dialectIn(value) }),
  };
}

/** Refuses a new dialect if it would break, or change the meaning of, a formula among the house rules that stay. */
export function checkKeptFormulas(
  input: InputClass,
  changes: Keyed<unknown>,
  { rules, state }: InputContext,
): void {
  const [diceDialect, typedIn] = [dialectIn(changes), diceDialectOf(state)];
  if (diceDialect === undefined || diceDialect === typedIn) return;
  const kept = Object.entries(campaign.of(state).settings).map(([key, chosen]): [string, unknown] => {
    const changed = lookup(changes, key);
    if (!isRecord(chosen) || !isRecord(changed)) return [key, chosen];
    return [key, Object.fromEntries(Object.entries(chosen).filter(([name]) => changed[name] === undefined))];
  });
  checkUnderRules(
    input,
    { settings: { ...Object.fromEntries(kept), diceDialect } },
    { rules, state, typedIn },
  );
}

export function mergeSettings(chosen: Keyed<unknown>, changes: Keyed<unknown>): Keyed<unknown> {
  const merged = Object.entries(changes).map(([key, value]): [string, unknown] => {
    const before = lookup(chosen, key);
    return [key, isRecord(before) && isRecord(value) ? { ...before, ...value } : value];
  });
  return { ...chosen, ...Object.fromEntries(merged) };
}
