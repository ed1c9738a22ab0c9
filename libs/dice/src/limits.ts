/** `chain` and `faces` decide totals: changing either changes how recorded rolls verify. */
export const DICE_LIMITS = Object.freeze({
  /** Characters in a formula, both as typed and as normalised. */
  length: 500,
  /** Brackets inside brackets. */
  depth: 20,
  /** Dice in a formula, before rerolls and explosions. */
  dice: 1_000,
  sides: 1_000_000,
  /** Faces that one die may add by rerolls and explosions together. */
  chain: 100,
  /** Faces in one roll, so that its event stays small. */
  faces: 2_000,
  /** The size of any number or partial result. Far enough below 2^53 for rules to add to a total safely. */
  total: 1_000_000_000_000,
});
