import { ruleChange } from '@ledger/rules';

export const boughtInPeace = ruleChange({
  name: 'donnerjack.bought-in-peace',
  since: 2,
  summary: 'A player cannot buy an algorithm or a Persona during a conflict',
});

export const severalDefends = ruleChange({
  name: 'donnerjack.several-defends',
  since: 2,
  summary: 'A Defend against one Attribute leaves the Defends against others standing',
});

export const twoTickChange = ruleChange({
  name: 'donnerjack.two-tick-change',
  since: 2,
  summary: 'An avatar cannot give up one Persona and take in another in the same tick',
});

export const manifestTakesATick = ruleChange({
  name: 'donnerjack.manifest-takes-a-tick',
  since: 2,
  summary: 'During a conflict a god can spend a tick to manifest a dormant Persona',
});

export const addedPower = ruleChange({
  name: 'donnerjack.added-power',
  since: 2,
  summary: 'In a new campaign, empowering a proge and drawing on a Persona are each worth a rank',
});

export const moveTakesATick = ruleChange({
  name: 'donnerjack.move-takes-a-tick',
  since: 2,
  summary: "During a conflict a player's god moves by declaring it, which takes a tick",
});

export const playersGiveFavors = ruleChange({
  name: 'donnerjack.players-give-favors',
  since: 2,
  summary: 'A player can have their own god owe a Favor',
});

export const favorPartiesTold = ruleChange({
  name: 'donnerjack.favor-parties-told',
  since: 2,
  summary: 'When a Favor is moved or cashed in, its debtor and its old holder are told',
});

export const withdrawalEndsConflict = ruleChange({
  name: 'donnerjack.withdrawal-ends-conflict',
  since: 2,
  summary: 'A conflict ends if all its declarations are taken back before its first tick is resolved',
});

export const reusedIdsInheritNothing = ruleChange({
  name: 'donnerjack.reused-ids-inherit-nothing',
  since: 2,
  summary: 'What was declared about something that has gone does not pass to a new thing with its id',
});

export const sealedSheetReason = ruleChange({
  name: 'donnerjack.sealed-sheet-reason',
  since: 2,
  summary: "When an aion's numbers and Patron are set together, the reason is sealed with the numbers",
});

export const namedDeclarations = ruleChange({
  name: 'donnerjack.named-declarations',
  since: 2,
  summary: "A declaration's sentence names its target, proge, Persona and algorithm",
});

export const numberedNamesakes = ruleChange({
  name: 'donnerjack.numbered-namesakes',
  since: 2,
  summary: "A god's second avatar or proge of one name is called by that name and a number, as in Wolf 2",
});

export const sealedPayments = ruleChange({
  name: 'donnerjack.sealed-payments',
  since: 2,
  summary: 'How an NPC paid at an auction stays sealed when its sheet is opened',
});

export const playersBidsStand = ruleChange({
  name: 'donnerjack.players-bids-stand',
  since: 3,
  summary: 'The GM cannot bid for a god whose player has sent a bid',
});

export const aliases = ruleChange({
  name: 'donnerjack.aliases',
  since: 3,
  summary:
    "An algorithm's id is made up, and so is that of a hidden god's Persona, avatar or proge. The id that it would have had is its alias",
});

export const noticeForEachPlayer = ruleChange({
  name: 'donnerjack.notice-for-each-player',
  since: 3,
  summary:
    "An auction's close has a sealed notice or a blank for each character with a player, in a fixed order",
});

export const promptWithdrawal = ruleChange({
  name: 'donnerjack.prompt-withdrawal',
  since: 3,
  summary:
    "A player's withdrawal ends a conflict only if it comes straight after the declaration that began it, since otherwise it would show that nobody else has declared",
});

export const downGods = ruleChange({
  name: 'donnerjack.down-gods',
  since: 3,
  summary:
    'A god who is down, claimed or retired does nothing and keeps nothing up, and a held Attack ends with its attacker. A conflict ends with its only declarer before the first tick, and a player cannot rest in one',
});
