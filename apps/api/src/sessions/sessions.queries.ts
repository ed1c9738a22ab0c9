import { type FieldType, flag, OptionalField } from '@ledger/rulebook';
import { isTimeZone } from 'class-validator';
import { AtQuery } from '../http/queries.js';

const timeZone: FieldType = {
  schema: () => ({ type: 'string', examples: ['America/Chicago'] }),
  validate: (value) => (isTimeZone(value) ? undefined : 'must be a time zone, such as America/Chicago'),
};

export class RecapQuery extends AtQuery {
  @OptionalField(flag, 'Also tell the secrets that you may see. By default it holds only what everyone may')
  secrets?: boolean;

  @OptionalField(timeZone, "The table's time zone, for the date; UTC by default") timeZone?: string;
}
