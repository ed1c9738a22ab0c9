export * from './audience.js';
export * from './bidi.js';
export { archiveCampaign, campaignArchived, isArchived } from './campaign/archiving.js';
export * from './campaign/events.js';
export * from './campaign/extra-key-commands.js';
export * from './campaign/extra-keys.js';
export { firstKeyMadeWith, hasFirstKeyEnded } from './campaign/first-keys.js';
export {
  adoptRules,
  gamesNamedBy,
  gameVersionsOf,
  MAX_OUTSIDE_GAMES,
  rulesAdopted,
} from './campaign/game-versions.js';
export { CONFIGURE, FIRST_GM, forkCampaign, type ForkInput, importCampaign } from './campaign/lifecycle.js';
export * from './campaign/members.js';
export * from './campaign/open-forks.js';
export { CampaignOrigin, originOf } from './campaign/origin.js';
export * from './campaign/recipients.js';
export { hitPointRulesOf, levelTableOf, type Settings, settings } from './campaign/settings.js';
export * from './campaign/spend-seeds.js';
export * from './campaign/state.js';
export * from './campaign/unsealing.js';
export * from './campaign/webhooks.js';
export * from './chance.js';
export * from './corrections.js';
export * from './definitions/account.js';
export * from './definitions/aliases.js';
export * from './definitions/choices.js';
export * from './definitions/command.js';
export * from './definitions/event.js';
export * from './definitions/policy.js';
export * from './definitions/projection.js';
export * from './definitions/revelation.js';
export * from './definitions/rule-change.js';
export * from './definitions/rule-set.js';
export * from './definitions/slice.js';
export { unusedIf } from './definitions/unused-fields.js';
export * from './definitions/view.js';
export * from './ids.js';
export { type ResolveAlias, resolveFields } from './input/aliases.js';
export * from './input/any-json.js';
export * from './input/command-input.js';
export * from './input/compound-types.js';
export * from './input/field.js';
export * from './input/field-types.js';
export { checkUnderRules, readInput, readQuery } from './input/read-input.js';
export { secretPrefixes } from './input/rule-changes.js';
export * from './custom-types.js';
export * from './keyed.js';
export * from './labels.js';
export * from './name-patterns.js';
export { MOST_CANDIDATES } from './offers/candidates.js';
export * from './offers/offers.js';
export * from './offers/preview.js';
export { isServersOwn } from './outside/check-names.js';
export { freeze } from './outside/freeze.js';
export type { ReportFault } from './outside/guard.js';
export { describeMissing, gameOf, isLacking, MissingRules, rulesMissing } from './outside/outside-games.js';
export * from './outside/outside-rule-set.js';
export { RuleFailed } from './outside/rule-failed.js';
export * from './phrases.js';
export type { DecisionInputs } from './deciding/decision.js';
export * from './deciding/draws.js';
export * from './deciding/events.js';
export * from './deciding/context.js';
export * from './deciding/same-dice.js';
export {
  diceDialectOf,
  formulaInField,
  hasSecretPrefix,
  notationIn,
  storedFormula,
} from './deciding/formulas.js';
export * from './redaction.js';
export * from './refusal.js';
export * from './refusal-codes.js';
export { keysEndWhatTheyMade, redactableWords, sealedFromEveryGm } from './rule-changes.js';
export * from './rulebook.js';
export * from './shapes.js';
export * from './stars.js';
export { IdMap } from './state/id-map.js';
export * from './state/id-map-slice.js';
export { type StatePatch, type StatePatches, stepsOf } from './state/patches.js';
export * from './history-commands.js';
export { addedShape, storedShape } from './upcasting.js';
