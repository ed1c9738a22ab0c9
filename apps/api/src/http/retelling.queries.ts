import { flag, oneOf, OptionalField } from '@ledger/rulebook';

export const SecretsField = OptionalField(
  flag,
  'Also tell the secrets that you may see. By default it holds only what everyone may',
);

export const OnlyStarredField = OptionalField(oneOf(['starred']), '`starred` for the starred entries alone');
