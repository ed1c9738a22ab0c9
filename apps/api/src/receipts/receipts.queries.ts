import { type FieldType, OptionalField, RequiredField, seq } from '@ledger/rulebook';

const HASH = /^[0-9a-f]{64}$/;

const hash: FieldType = {
  schema: () => ({ type: 'string', pattern: HASH.source }),
  clean: (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
  validate: (value) => (typeof value === 'string' && HASH.test(value) ? undefined : 'must be 64 hex digits'),
};

export class DenialQuery {
  @RequiredField(seq(), 'The position') seq!: number;
  @RequiredField(hash, 'The hash that a receipt gave for it') hash!: string;
  @OptionalField(
    seq(),
    'An earlier event to check too. If it is edited or missing, the chain to this entry is broken',
  )
  damaged?: number;
}
