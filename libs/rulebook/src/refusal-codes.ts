/** The codes of the refusals that every campaign can meet, whichever rule sets it plays. */
export const RULEBOOK_REFUSALS = [
  'admin-does-not-play',
  'already-created',
  'archived',
  'code-expired',
  'code-spent',
  'fork-not-open',
  'gm-only',
  'id-taken',
  'invalid-input',
  'key-made-by-member',
  'last-gm',
  'not-a-code',
  'not-archived',
  'not-your-view',
  'nothing-to-change',
  'nothing-to-choose',
  'nothing-to-star',
  'out-of-scope',
  'read-only',
  'rule-failed',
  'rules-missing',
  'ruleset-not-played',
  'table-dice-not-allowed',
  'too-many-keys',
  'too-many-members',
  'too-many-webhooks',
  'unknown-command',
  'unknown-extra-key',
  'unknown-member',
  'unknown-stat',
  'unknown-webhook',
  'unrollable-formula',
] as const;

/**
 * The declared codes, by library. A module of rules exports its own as `REFUSALS`, and the rule set's index adds them
 * here with {@link RefusalsIn}. So a refusal compiles only if the OpenAPI document lists its code.
 */
export interface RefusalCodes {
  rulebook: (typeof RULEBOOK_REFUSALS)[number];
}

export type RefusalCode = RefusalCodes[keyof RefusalCodes];

type Declared<Module> = Module extends { REFUSALS: readonly (infer Code)[] } ? Code : never;

/** The codes that some modules declare. */
export type RefusalsIn<Modules extends readonly object[]> = Declared<Modules[number]>;

/** What an id can name: `card`, since `unknown-card` is declared. */
export type Noun<Code = RefusalCode> = Code extends `unknown-${infer Kind}` ? Kind : never;
