import { flag, OptionalField, orNull, secretableFormula, settings, Title, whole } from '@ledger/rules';

class TrumpSettings {
  @Title('One contact at a time')
  @OptionalField(flag, 'A character has one active contact at a time; true by default')
  oneContact?: boolean;
  @OptionalField(whole(1, 1000), 'The DC of the Will roll that opens a gate; 20 by default') gateDc?: number;
  @OptionalField(
    flag,
    'A breach forces surface contact, and does not just let the call ring; false by default',
  )
  breachForcesContact?: boolean;
  @Title('Failed paintings cost XP')
  @OptionalField(flag, 'A failed painting costs its XP too; false by default')
  xpOnFailure?: boolean;
  @OptionalField(
    orNull(secretableFormula),
    'The damage of a psychic attack for which the GM names none; null by default',
  )
  psychicDamage?: string | null;
  @OptionalField(
    flag,
    'Has no effect, since a false face always looks like a true one. Entries of rules version 2 still follow it',
  )
  hideFalseFaces?: boolean;
}

export const houseRules = settings('trump', TrumpSettings, {
  oneContact: true,
  gateDc: 20,
  breachForcesContact: false,
  xpOnFailure: false,
  psychicDamage: null,
  hideFalseFaces: false,
});
