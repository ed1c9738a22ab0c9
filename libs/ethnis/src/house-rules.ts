import { flag, oneOf, OptionalField, settings, Title, whole } from '@ledger/rules';
import { numericPartialActions } from './rule-changes.js';

export const TIE_BREAKS = ['narrator', 'coin'] as const;
export type TieBreak = (typeof TIE_BREAKS)[number];

class EthnisSettings {
  @Title('Aces are high')
  @OptionalField(flag, 'An Ace counts 11 instead of 1; false by default')
  aceHigh?: boolean;
  @Title('Plot for a Refresh')
  @OptionalField(whole(0, 1000), 'The Plot that a Refresh costs; 0 by default')
  refreshCost?: number;
  @Title('Card for a Partial Action')
  @OptionalField(oneOf(['any', 'numeric']), 'The card that a Partial Action takes; numeric in a new campaign')
  partialActionCard?: 'any' | 'numeric';
  @Title('Ties settled by')
  @OptionalField(oneOf(TIE_BREAKS), 'What orders player characters of equal RFX; narrator by default')
  ties?: TieBreak;
}

export const houseRules = settings(
  'ethnis',
  EthnisSettings,
  {
    aceHigh: false,
    refreshCost: 0,
    partialActionCard: 'numeric',
    ties: 'narrator',
  },
  [{ until: numericPartialActions, defaults: { partialActionCard: 'any' } }],
);
