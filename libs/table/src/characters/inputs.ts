import { characterId, CommandInput, Needs, takesReason } from '@ledger/rulebook';

export const MAX_HIT_POINTS = 1_000_000;
export const MAX_XP = 1_000_000_000;

export class CharacterInput extends CommandInput {
  @Needs(characterId, 'The character') character!: string;
}

export class ReasonedInput extends CharacterInput {
  @takesReason reason?: string;
}
