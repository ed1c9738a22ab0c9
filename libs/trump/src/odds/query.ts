import { bonus, characterId, flag, name, Needs, oneOf, Takes } from '@ledger/rulebook';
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
  @Needs(characterId, 'One of your characters') character!: string;
  @Needs(oneOf(ODDS_ACTIONS), 'The command, without "trump."') action!: (typeof ODDS_ACTIONS)[number];

  @Takes(bonus, "Your guess at the defender's whole Will bonus, before what the contact's depth takes")
  will?: number;
  @Takes(bonus, "Your guess at the DC; for eavesdrop, 20 plus the subject's Intelligence modifier")
  dc?: number;
  @Takes(flag, 'Suppose the defender Takes 10') take10?: boolean;
  @Takes(flag, 'Suppose the defender does not resist') willing?: boolean;
  @Takes(flag, 'For eavesdrop: suppose the subject is in a contact; true by default') inContact?: boolean;

  @Takes(cardId, 'As in the command') card?: string;
  @Takes(cardIds(MAX_SCANNED), 'As in the command, separated by commas') cards?: readonly string[];
  @Takes(contactId, 'As in the command') contact?: string;
  @Takes(barrierId, 'As in the command') barrier?: string;
  @Takes(levelCount, 'As in the command') levels?: number;
  @Takes(effortSteps, 'As in the command') effort?: number;
  @Takes(oneOf(FOCUSES), 'As in the command') focus?: Focus;
  @Takes(tenOrTwenty, 'As in the command') take?: number;
  @Takes(oneOf(CARD_KINDS), 'As in the command') kind?: CardKind;
  @Takes(characterId, 'As in the command') subject?: string;
  @Takes(name, 'As in the command') place?: string;
  @Takes(flag, 'As in the command') fromMemory?: boolean;
}
