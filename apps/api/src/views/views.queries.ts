import { fieldsOf, type InputClass, oneOf, OptionalField, RequiredField } from '@ledger/rulebook';
import { AtQuery, LimitedQuery, TextCursor } from '../http/queries.js';

export class ItemsQuery extends LimitedQuery {
  @TextCursor() after?: string;
  @OptionalField(oneOf(['current', 'finished']), 'Only what is still in play, or only what has ended')
  only?: 'current' | 'finished';
}

/** A view's own query, with `at` added. */
export function withAt(own: InputClass | undefined): typeof AtQuery {
  class ViewQuery extends AtQuery {}
  for (const [name, { fieldType, about, required }] of own ? fieldsOf(own) : []) {
    (required ? RequiredField : OptionalField)(fieldType, about)(ViewQuery.prototype, name);
  }
  return ViewQuery;
}
