import { bonus, characterId, flag, name, oneOf, OptionalField, RequiredField } from '@ledger/rules';
import { CARD_KINDS, type CardKind } from '../cards/state.js';
import { levelCount } from '../conflict/commands.js';
import { CONTEST_ACTIONS, type Focus, FOCUSES } from '../conflict/state.js';
import { effortSteps } from '../d20/costs.js';
import { barrierId, cardId, cardIds, contactId, tenOrTwenty } from '../inputs.js';
import { MAX_SCANNED } from '../sensing/scanning.js';

export const ODDS_ACTIONS = [
  ...CONTEST_ACTIONS,
  'breach',
  'aid',
  'open-gate',
  'scan',
  'eavesdrop',
  'paint',
  'repair',
] as const;

export class OddsQuery {
  @RequiredField(characterId, 'One of your characters') character!: string;
  @RequiredField(oneOf(ODDS_ACTIONS), 'The command, without "trump."') action!: (typeof ODDS_ACTIONS)[number];

  @OptionalField(
    bonus,
    "Your guess at the defender's whole Will bonus, before depth and focus; read from their sheet if you may see it",
  )
  will?: number;
  @OptionalField(bonus, "Your guess at the DC; for eavesdrop, 20 plus the subject's Intelligence modifier")
  dc?: number;
  @OptionalField(flag, 'Suppose the defender Takes 10') take10?: boolean;
  @OptionalField(flag, 'Suppose the defender does not resist') willing?: boolean;
  @OptionalField(effortSteps, 'Suppose the defender makes this much extra effort') defenseEffort?: number;
  @OptionalField(oneOf(FOCUSES), 'Suppose the defender chooses this focus; the one they have by default')
  defenseFocus?: Focus;
  @OptionalField(oneOf(FOCUSES), 'Suppose the -1 for resisting a forcing goes here; physical by default')
  penaltyOn?: Focus;
  @OptionalField(bonus, "Suppose the GM's modifiers add this to your roll") modifier?: number;
  @OptionalField(bonus, "Suppose the GM's modifiers add this to the defence") defenseModifier?: number;
  @OptionalField(flag, 'For eavesdrop: suppose the subject is in a contact; true by default')
  inContact?: boolean;

  @OptionalField(cardId, 'As in the command') card?: string;
  @OptionalField(cardIds(MAX_SCANNED), 'As in the command, separated by commas') cards?: readonly string[];
  @OptionalField(contactId, 'As in the command') contact?: string;
  @OptionalField(barrierId, 'As in the command') barrier?: string;
  @OptionalField(levelCount, 'As in the command') levels?: number;
  @OptionalField(effortSteps, 'As in the command') effort?: number;
  @OptionalField(oneOf(FOCUSES), 'As in the command') focus?: Focus;
  @OptionalField(tenOrTwenty, 'As in the command') take?: number;
  @OptionalField(oneOf(CARD_KINDS), 'As in the command') kind?: CardKind;
  @OptionalField(characterId, 'As in the command') subject?: string;
  @OptionalField(name, 'As in the command') place?: string;
  @OptionalField(flag, 'As in the command') fromMemory?: boolean;
}
