import {
  characterId,
  CommandInput,
  DrawingInput,
  forbid,
  idIn,
  type Kind,
  line,
  listOf,
  type Modifier,
  modifiers,
  Needs,
  type Play,
  Takes,
  whole,
} from '@ledger/rulebook';

export const cardId = idIn('trump/cards');
export const contactId = idIn('trump/contacts');
export const contestId = idIn('trump/contests');
export const barrierId = idIn('trump/barriers');

export const cardIds = (max: number): Kind => listOf(cardId, { min: 1, max, unique: true });

export const tenOrTwenty: Kind = {
  ...whole(10, 20),
  schema: () => ({ type: 'integer', enum: [10, 20] }),
  fault: (value) => (value === 10 || value === 20 ? undefined : 'must be the number 10 or 20'),
};

/** An action with a roll in it. */
export class RollingInput extends DrawingInput {
  @Needs(characterId, 'Who acts') character!: string;
  @Takes(modifiers, 'GM only: circumstances that change the roll') modifiers?: readonly Modifier[];
}

export class InContactInput extends CommandInput {
  @Needs(characterId, 'Who acts') character!: string;
  @Needs(contactId, 'The call or contact') contact!: string;
}

/** A ruling of the GM's. */
export class RulingInput extends CommandInput {
  @Takes(line(), 'Why') reason?: string;
}

/** Players choose what their characters do, and the GM alone prices and judges it. */
export function checkGmGives({ sender }: Pick<Play, 'sender'>, fields: Record<string, unknown>): void {
  if (sender.role === 'gm') return;
  for (const [field, value] of Object.entries(fields)) {
    const empty = value === undefined || (Array.isArray(value) && value.length === 0);
    if (!empty) forbid('gm-only', `Only the GM may give ${field}. Leave it out, or have the GM send this.`);
  }
}
