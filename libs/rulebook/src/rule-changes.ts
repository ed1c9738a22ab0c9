import { CLOCK_PUT_RIGHT_SINCE, WORDS_APART_SINCE } from '@ledger/witness';
import { ruleChange } from './definitions/rule-change.js';

export const keptDefaults = ruleChange({
  name: 'kept-defaults',
  since: 2,
  summary:
    'A campaign records the rules version that it began under, and keeps the default house rules of that version',
});

export const criticalRange = ruleChange({
  name: 'critical-range',
  since: 2,
  summary:
    'On one die with a bonus, `cs` and `cf` mark a critical range and count nothing: `1d20cs20+12` is the die plus 12. A lone `1d20cs20` could be either, and is refused',
});

export const diceDialects = ruleChange({
  name: 'dice-dialects',
  since: 2,
  summary:
    'Formulas are read in the dialect that `diceDialect` names, and may have braces, functions and unmarked comments. `/roll -d20` is refused, and a `!` that stands apart before words starts a comment. An order such as `for half damage` is refused',
});

export const clearCounts = ruleChange({
  name: 'clear-counts',
  since: 3,
  summary:
    'With no dialect set, `cs` and `cf` mark a critical range throughout an attack such as `1d20!cs19+1d6cs6`, and count in a pool such as `5d10cs>=8`. What could be either, such as `2d6cs6+3`, is refused',
});

export const translatedDiceWords = ruleChange({
  name: 'translated-dice-words',
  since: 3,
  summary:
    'Advantage, disadvantage and their negations are read in Spanish, French, German, Italian and Portuguese too. Other words of those languages that may change a roll are refused',
});

export const keysEndWhatTheyMade = ruleChange({
  name: 'keys-end-what-they-made',
  since: 3,
  summary:
    'An entry names the extra key that sent it. When a key ends, so do the keys and webhooks that were made with it',
});

export const publicKeys = ruleChange({
  name: 'public-keys',
  since: 3,
  summary:
    'An extra key records whether it reads secrets. One that is limited to some commands does not, unless told to',
});

export const keysForChat = ruleChange({
  name: 'keys-for-chat',
  since: 3,
  summary:
    'An extra key can be handed over by a code that works once, can be shown its own secret rolls, and can delete itself unless it only reads',
});

export const sealedFromEveryGm = ruleChange({
  name: 'sealed-from-every-gm',
  since: 3,
  summary:
    'A GM cannot disclose what they have themselves sealed from the GMs, such as a bid, since another GM may hold their key',
});

export const redactableWords = ruleChange({
  name: 'redactable-words',
  since: WORDS_APART_SINCE,
  summary:
    "A note can be redacted. Its text and its remark are recorded in its event alone, and no longer in its command's input",
});

export const clockPutRight = ruleChange({
  name: 'clock-put-right',
  since: CLOCK_PUT_RIGHT_SINCE,
  summary:
    "An entry has the time of the server's clock even if the entry before is dated more than a minute later, unless that clock shows a year before 2025",
});
