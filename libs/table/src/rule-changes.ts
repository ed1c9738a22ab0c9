import { ruleChange } from '@ledger/rulebook';

export const sealedAmendReason = ruleChange({
  name: 'sealed-amend-reason',
  since: 2,
  summary: "When an NPC's name and numbers are amended together, the reason is sealed with the numbers",
});

export const amendedKind = ruleChange({
  name: 'amended-kind',
  since: 2,
  summary: '`character.amend` can make a player character an NPC, or an NPC a player character, from then on',
});

export const wholeSheets = ruleChange({
  name: 'whole-sheets',
  since: 2,
  summary:
    'Sheets hold stats, resources and saved rolls. Every campaign has rests, hidden NPCs, actions on many characters, initiative and conditions that run out',
});

export const movingIn = ruleChange({
  name: 'moving-in',
  since: 2,
  summary: 'A party and past rolls can be imported from a spreadsheet, Roll20 or Foundry',
});

export const namelessNpcs = ruleChange({
  name: 'nameless-npcs',
  since: 3,
  summary:
    'A hidden NPC has an id that tells nothing, is revealed without the number of its batch, and is named by no public event. Its copies are hidden too',
});

export const amountsWithoutDice = ruleChange({
  name: 'amounts-without-dice',
  since: 3,
  summary:
    'A formula with no dice, such as `5 fire` or `8+3`, gives an amount of hit points or of a resource, and records no roll',
});

export const blindGifts = ruleChange({
  name: 'blind-gifts',
  since: 3,
  summary:
    'A gift to a sheet that the giver may not read is never refused for lack of room. The receiver keeps what fits',
});

export const surplusHealing = ruleChange({
  name: 'surplus-healing',
  since: 3,
  summary:
    'Healing records what it had to spare, and a rest whether it restores all hit points, so that both count against hit points that are owed',
});

export const downAndOut = ruleChange({
  name: 'down-and-out',
  since: 3,
  summary:
    'A character is down below 0 hit points, at a floor of 0, or with the condition dead, dying or unconscious. They gain nothing from a rest, only the GM heals or raises one who is marked dead, and a player cannot rest in a fight',
});

export const oneTurnEach = ruleChange({
  name: 'one-turn-each',
  since: 3,
  summary:
    'The turn passes to the first in the order who has not had one this round, and a latecomer takes the place that best fits a changed order',
});

export const timedConditions = ruleChange({
  name: 'timed-conditions',
  since: 3,
  summary:
    'A round takes 6 seconds on the game clock, and timed conditions run on that clock in and out of a fight. Giving one again renews it, and a group is not refused for one of them who has it or lacks it',
});

export const restsEndEffects = ruleChange({
  name: 'rests-end-effects',
  since: 3,
  summary:
    'A long rest ends temporary hit points, and any rest ends the conditions that were given for no longer than it takes',
});

export const distinctNames = ruleChange({
  name: 'distinct-names',
  since: 3,
  summary:
    'Resources and saved rolls whose names differ in a sign, a symbol or an accent that is typed are different, and a stat that a saved roll uses cannot be removed',
});

export const ownSheets = ruleChange({
  name: 'own-sheets',
  since: 3,
  summary:
    "A player can make a character of their own and level it up. `@level` is the sheet's level, and a stat called `level` sets that",
});

export const sharedGains = ruleChange({
  name: 'shared-gains',
  since: 3,
  summary: 'Several characters can gain a resource together, or split it',
});

export const wordsAndThings = ruleChange({
  name: 'words-and-things',
  since: 3,
  summary:
    "Every campaign has whispers, handouts, items, text on sheets and the party's stash. An import brings items and text",
});

export const followedRolls = ruleChange({
  name: 'followed-rolls',
  since: 3,
  summary: 'Rolls can be recorded from a running Foundry world, as part of the session',
});

export const rollsFromChat = ruleChange({
  name: 'rolls-from-chat',
  since: 3,
  summary: 'A roll can be given as one line from a chat, which holds dice or the name of a saved roll',
});
