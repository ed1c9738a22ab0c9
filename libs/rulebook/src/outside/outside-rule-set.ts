import { z } from 'zod';
import { MAX_GAME_VERSION } from '../campaign/game-versions.js';
import { FIRST_RULES } from '../definitions/rule-change.js';
import type { Definition, RuleSet } from '../definitions/rule-set.js';
import { isId } from '../ids.js';
import { isRecord } from '../keyed.js';
import { Guard, type ReportFault } from './guard.js';

/** A rule set that does not come with the server. */
export interface OutsideRuleSet extends RuleSet {
  /** The highest `since` of its own changes. */
  readonly version: number;
  /** It only reads. So it serves every campaign, and none records it or comes to depend on it. */
  readonly isReadModel: boolean;
  readonly guard: Guard;
}

export const isOutside = (ruleSet: RuleSet | undefined): ruleSet is OutsideRuleSet =>
  ruleSet !== undefined && 'guard' in ruleSet;

export const isReadModel = (ruleSet: RuleSet): boolean => isOutside(ruleSet) && ruleSet.isReadModel;

const ONLY_READ: readonly Definition['defines'][] = ['projection', 'view', 'collection', 'refusals'];

const Exported = z.strictObject(
  {
    name: z
      .string('must be text')
      .regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'must be lower-case words, with hyphens between')
      .max(32, 'must be at most 32 characters long')
      .refine(isId, 'must not be a word that JavaScript keeps for itself'),
    title: z.string('must be text').trim().min(1, 'must not be blank'),
    totals: z.array(z.string()).default([]),
    definitions: z
      .array(
        z.custom<Definition>((one) => isRecord(one) && typeof one.defines === 'string', 'is no definition'),
        'must be a list, as definitionsIn gives',
      )
      .min(1, 'must not be empty'),
    cardNames: z.record(z.string(), z.custom<(card: string) => string>()).default({}),
    version: z.undefined('is not to be given: it is the highest `since` of its ruleChanges').optional(),
  },
  {
    error: (issue) =>
      issue.code === 'invalid_type' ? 'must be a rule set, with a name, a title and definitions' : undefined,
  },
);

function versionOf(definitions: readonly Definition[]): number {
  const changes = definitions.filter((definition) => definition.defines === 'change');
  const odd = changes.find(
    ({ since }) => !z.int().gt(FIRST_RULES).max(MAX_GAME_VERSION).safeParse(since).success,
  );
  if (odd) throw new Error(`The change ${odd.name} must have a whole number from 2 up as its since.`);
  return Math.max(FIRST_RULES, ...changes.map(({ since }) => since));
}

/** Checks what a module exports as its rule set, and guards its code. It throws an error for the game's author. */
export function outsideRuleSet(exported: unknown, report: ReportFault): OutsideRuleSet {
  const { data, error } = Exported.safeParse(exported);
  if (!data) {
    const [{ path, message }] = error.issues as [z.core.$ZodIssue];
    const subject = path.length > 0 ? `Its ${z.core.toDotPath(path)}` : 'Its default export:';
    throw new Error(`${subject} ${message}.`);
  }
  const { name, title, totals, definitions, cardNames } = data;
  const guard = new Guard(data, report);
  const guardedNames = Object.entries(cardNames).map(
    ([purpose, nameOf]) =>
      [purpose, (card: string) => guard.orElse(purpose, card, () => nameOf(card))] as const,
  );
  return {
    name,
    title,
    totals,
    definitions: definitions.map((definition) => guard.protect(definition)),
    cardNames: Object.fromEntries(guardedNames),
    version: versionOf(definitions),
    isReadModel: definitions.every(({ defines }) => ONLY_READ.includes(defines)),
    guard,
  };
}
