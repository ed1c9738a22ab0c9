import { ruleChange } from '@ledger/rules';

export const saveBeforeActing = ruleChange({
  name: 'ethnis.save-before-acting',
  since: 2,
  summary: 'Someone who is Targeted must Save or decline before they act',
});

export const numericPartialActions = ruleChange({
  name: 'ethnis.numeric-partial-actions',
  since: 2,
  summary: 'In a new campaign, a Partial Action takes a Numeric',
});

export const leaversChecksLapse = ruleChange({
  name: 'ethnis.leavers-checks-lapse',
  since: 2,
  summary: "A leaver's Check that awaits a Save lapses, and so does that Save",
});

export const sealedReasons = ruleChange({
  name: 'ethnis.sealed-reasons',
  since: 2,
  summary:
    "The reason for changing an obstacle, moving cards or amending a Trial's order is sealed with the secret that it concerns",
});

export const hiddenSources = ruleChange({
  name: 'ethnis.hidden-sources',
  since: 3,
  summary:
    "A hidden NPC's name or id, as the source of a Targeting, is that NPC and stays sealed. It was taken for a hazard",
});

export const resolveBeforeActing = ruleChange({
  name: 'ethnis.resolve-before-acting',
  since: 3,
  summary: 'Nobody acts while a Save of theirs, or a Check against them, waits for its Target',
});

export const downBelligerents = ruleChange({
  name: 'ethnis.down-belligerents',
  since: 3,
  summary:
    'Someone who is down or retired neither acts nor Saves, what they had open lapses, and a Round goes on without them. A player cannot rest in a Trial',
});

export const sharedSeconds = ruleChange({
  name: 'ethnis.shared-seconds',
  since: 3,
  summary: 'Upkeep moves the game clock only as far as 5 seconds after its Round began',
});
