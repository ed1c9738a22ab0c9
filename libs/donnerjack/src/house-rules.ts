import { flag, oneOf, settings, Takes, whole } from '@ledger/rulebook';

const TIE_WINNERS = ['defender', 'attacker'] as const;
const PROGE_ATTRIBUTES = ['aion', 'empowered'] as const;

class HouseRulesInput {
  @Takes(whole(1, 1000), 'The points that a Seed pays at an auction; 5 by default') seedValue?: number;
  @Takes(oneOf(TIE_WINNERS), 'Who wins when an Attack meets a Defend of equal rank; defender by default')
  tiesGoTo?: (typeof TIE_WINNERS)[number];
  @Takes(flag, 'Whether a Core action beats an ordinary one of equal rank; true by default')
  coreWinsTies?: boolean;
  @Takes(
    oneOf(PROGE_ATTRIBUTES),
    "aion (default): a proge has all its aion's Attributes. empowered: only those haqued into it",
  )
  progeAttributes?: (typeof PROGE_ATTRIBUTES)[number];
}

export const houseRules = settings('donnerjack', HouseRulesInput, {
  seedValue: 5,
  tiesGoTo: 'defender',
  coreWinsTies: true,
  progeAttributes: 'aion',
});
