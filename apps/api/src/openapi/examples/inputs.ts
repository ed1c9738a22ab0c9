// A schema does not say that a command needs one of two fields, or at least one of several. These are laid over the
// examples that are made from the schemas.

const corwin = { character: 'corwin' };
const amount = { ...corwin, amount: 3 };

/** By the name of the schema. */
export const INPUTS = {
  AddMemberInput: { role: 'player' },
  ForkCampaignInput: { name: 'What if', at: 5 },
  CampaignArchiveInput: { archived: true },
  LedgerCorrectInput: { input: { amount: 4 } },
  SessionAmendInput: { title: 'The road to Amber' },
  DiceRollInput: { ...corwin, formula: '1d20+5' },
  CharacterCreateInput: { hitPoints: 40, xp: 700 },
  CharacterAmendInput: { hitPoints: 44 },
  CharacterFillInInput: { hitPoints: 40 },
  CharacterDamageInput: amount,
  CharacterHealInput: amount,
  CharacterGrantTemporaryHitPointsInput: amount,
  CharacterSpendHitPointsInput: amount,
  CharacterAwardXpInput: { ...corwin, amount: 100 },
  CharacterAddConditionInput: corwin,
  CharacterRemoveConditionInput: corwin,
  CharacterLevelUpInput: { hitPoints: 6 },
  CharacterGainInput: amount,
  CharacterSpendInput: amount,
  CharacterSetResourceInput: amount,
  CharacterRestInput: corwin,
  CharacterDescribeInput: { fields: { class: 'Fighter' } },
  CharacterRenameResourceInput: { to: 'Crowns' },
  CharacterRenameRollInput: { to: 'Sword' },
  CharacterRenameStatInput: { to: 'might' },
  HandoutAmendInput: { title: 'Letter from Fiona' },
  ItemAmendInput: { name: 'Tarnished rose' },
  TrumpSetSheetInput: { capable: true, will: 8 },
  TrumpGrantCardInput: { subject: 'brand' },
  TrumpPaintInput: { subject: 'brand' },
  TrumpAmendContactInput: { conflict: true },
  TrumpRaiseBarrierInput: { characters: ['corwin'], dc: 30 },
  DonnerjackSetSheetInput: { hoard: 20 },
  DonnerjackAmendPersonaInput: { name: 'Climate' },
  DonnerjackAmendProgeInput: { name: 'Watchdog' },
  DonnerjackAmendFavorInput: { points: 3 },
  DonnerjackNameCreditorInput: { auction: 'salvage' },
  DonnerjackDeclareInput: { action: 'attack', attribute: 'will', target: 'brand' },
  DonnerjackBuyAlgorithmInput: {
    steps: [
      { action: 'defend', attribute: 'will' },
      { action: 'attack', attribute: 'anima' },
    ],
  },
  DonnerjackResolveTickInput: {},
  EthnisSetSheetInput: { rfx: 7, skills: { Athletics: 2 } },
  EthnisAnteInput: { count: 3 },
  EthnisGrantCardsInput: { count: 1 },
  EthnisAmendAbilityInput: { ability: 'second-wind', level: 2 },
  EthnisUpgradeAbilityInput: { ability: 'second-wind' },
};
