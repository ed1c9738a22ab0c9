import { characterId, CommandInput, line, Needs, Takes } from '@ledger/rulebook';

export const MAX_HIT_POINTS = 1_000_000;
export const MAX_XP = 1_000_000_000;

export class CharacterInput extends CommandInput {
  @Needs(characterId, 'The character') character!: string;
}

export class ReasonedInput extends CharacterInput {
  @Takes(line(), 'Why') reason?: string;
}
