import {
  characterId,
  CommandInput,
  DrawingInput,
  type FieldType,
  GmField,
  idIn,
  listOf,
  type Modifier,
  modifiers,
  RequiredField,
  whole,
  withChoices,
} from '@ledger/rules';
import { barrierChoices, cardChoices, contactChoices, contestChoices } from './choices.js';

export const cardId = withChoices(idIn('trump/cards'), cardChoices);
export const contactId = withChoices(idIn('trump/contacts'), contactChoices);
export const contestId = withChoices(idIn('trump/contests'), contestChoices);
export const barrierId = withChoices(idIn('trump/barriers'), barrierChoices);

export const cardIds = (max: number): FieldType => listOf(cardId, { min: 1, max, unique: true });

export const tenOrTwenty: FieldType = {
  ...whole(10, 20),
  schema: () => ({ type: 'integer', enum: [10, 20] }),
  validate: (value) => (value === 10 || value === 20 ? undefined : 'must be the number 10 or 20'),
};

export class RollingInput extends DrawingInput {
  @RequiredField(characterId, 'Who acts') character!: string;
  @GmField(modifiers, 'Circumstances that change the roll') modifiers?: readonly Modifier[];
}

export class InContactInput extends CommandInput {
  @RequiredField(characterId, 'Who acts') character!: string;
  @RequiredField(contactId, 'The call or contact') contact!: string;
}
