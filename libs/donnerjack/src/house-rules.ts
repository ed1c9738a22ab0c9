import { flag, oneOf, OptionalField, settings, Title, whole } from '@ledger/rules';
import { addedPower } from './rule-changes.js';

const TIE_WINNERS = ['defender', 'attacker'] as const;
const PROGE_ATTRIBUTES = ['aion', 'empowered'] as const;

class HouseRulesInput {
  @Title('Points for a Seed')
  @OptionalField(whole(1, 1000), 'The points that a Seed pays at an auction; 5 by default')
  seedValue?: number;
  @Title('Ties go to')
  @OptionalField(
    oneOf(TIE_WINNERS),
    'Who wins when an Attack meets a Defend of equal rank; defender by default',
  )
  tiesGoTo?: (typeof TIE_WINNERS)[number];
  @Title('Core wins ties')
  @OptionalField(flag, 'Whether a Core action beats an ordinary one of equal rank; true by default')
  coreWinsTies?: boolean;
  @Title('Attributes of a proge')
  @OptionalField(
    oneOf(PROGE_ATTRIBUTES),
    "aion (default): a proge has all its aion's Attributes. empowered: only those haqued into it",
  )
  progeAttributes?: (typeof PROGE_ATTRIBUTES)[number];
  @Title('Ranks for empowering')
  @OptionalField(
    whole(0, 100),
    'The ranks that a proge gains from each haque after the one that created it; 1 in a new campaign',
  )
  empowermentRanks?: number;
  @Title('Ranks for Core')
  @OptionalField(
    whole(0, 100),
    'The ranks that a Core action gains, and a proge for each Persona in it; 1 in a new campaign',
  )
  coreRanks?: number;
}

export const houseRules = settings(
  'donnerjack',
  HouseRulesInput,
  {
    seedValue: 5,
    tiesGoTo: 'defender',
    coreWinsTies: true,
    progeAttributes: 'aion',
    empowermentRanks: 1,
    coreRanks: 1,
  },
  [{ until: addedPower, defaults: { empowermentRanks: 0, coreRanks: 0 } }],
);
