import { GM_FIELD, isRecord, REFERS_TO } from '@ledger/rulebook';
import { listedValues, refName, resolve, type Schema, type Schemas } from '../json-schema.js';
import { fittingNumber, fittingText } from './scalars.js';
import { likelyFlag, likelyNumber, likelyTexts, thingId } from './words.js';
import { WRITTEN } from './written.js';

/** Where a value stands. */
interface Place {
  readonly field: string;
  /** The name of what has the field. */
  readonly owner: string;
  /** How many values before it are of its kind, and should differ from it. */
  readonly nth: number;
  /** The named schemas around it, to none of which it may lead back. */
  readonly within: readonly string[];
}

/** Makes examples from schemas. It gives `undefined` where it finds no value that fits. */
export class ExampleMaker {
  constructor(private readonly named: Schemas) {}

  make(schema: Schema, owner: string, field = ''): unknown {
    return this.value(schema, { field, owner, nth: 0, within: [] });
  }

  /** A request that needs no field is shown with its first, unless that is the GM's or the `note` that all have. */
  request(schema: Schema, owner: string): unknown {
    const { required, properties = {}, ...rest } = resolve(schema, this.named);
    if (required || WRITTEN.has(refName(schema) ?? '')) return this.make(schema, owner);
    const first = Object.keys(properties).find((field) => !properties[field]?.[GM_FIELD]);
    return this.make({ ...rest, properties, required: first === undefined ? [] : [first] }, owner);
  }

  private value(schema: Schema, place: Place): unknown {
    const name = refName(schema);
    if (name !== undefined) {
      if (place.within.includes(name)) return undefined;
      const target = resolve(schema, this.named);
      const owner = target.properties ? name : place.owner;
      const made = this.value(target, { ...place, owner, within: [...place.within, name] });
      return isRecord(made) ? { ...made, ...WRITTEN.get(name) } : made;
    }
    const values = schema.examples ?? listedValues(schema);
    if (values) return values[place.nth] ?? values[0];
    const members = schema.oneOf ?? schema.anyOf;
    if (members) return members.map((member) => this.value(member, place)).find((one) => one !== undefined);
    if (schema.allOf) return this.merged(schema.allOf.map((part) => this.value(part, place)));
    const types = [schema.type ?? 'integer'].flat();
    // The example of a list is its last page.
    if (place.field === 'next' && types.includes('null')) return null;
    return types.map((type) => this.ofType(type, schema, place)).find((one) => one !== undefined);
  }

  private ofType(type: string, schema: Schema, place: Place): unknown {
    const { field, owner, nth } = place;
    const collection = schema[REFERS_TO];
    switch (type) {
      case 'object':
        return schema.properties ? this.object(schema, place) : this.map(schema, place);
      case 'array':
        return this.list(schema, place);
      case 'string':
        return fittingText(
          schema,
          typeof collection === 'string' ? [thingId(collection, nth)] : likelyTexts(field, owner, nth),
        );
      case 'boolean':
        return likelyFlag(field);
      case 'null':
        return null;
      default:
        return fittingNumber(schema, likelyNumber(field) + nth, type === 'integer');
    }
  }

  private object({ properties = {}, required = [] }: Schema, place: Place): object | undefined {
    const collections = required.map((field) => properties[field]?.[REFERS_TO]);
    const fields = required.map((field, index) => {
      const nth = collections.slice(0, index).filter((one) => one && one === collections[index]).length % 2;
      return [field, this.value(properties[field] ?? {}, { ...place, field, nth: place.nth + nth })] as const;
    });
    return fields.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(fields);
  }

  private map(
    { propertyNames = { type: 'string' }, additionalProperties, required }: Schema,
    place: Place,
  ): object {
    if (typeof additionalProperties !== 'object') return {};
    const keys = required ?? [this.value(propertyNames, place)].filter((key) => typeof key === 'string');
    const value = this.value(additionalProperties, place);
    return value === undefined ? {} : Object.fromEntries(keys.map((key) => [key, value]));
  }

  private list(
    { items, prefixItems = [], minItems = 0, maxItems = Infinity }: Schema,
    place: Place,
  ): unknown[] | undefined {
    const length = Math.min(Math.max(minItems, prefixItems.length, 1), maxItems);
    const owner = place.field === 'items' ? place.owner : place.field;
    const values = Array.from({ length }, (_, index) =>
      this.value(prefixItems[index] ?? (typeof items === 'object' ? items : {}), {
        ...place,
        owner,
        nth: place.nth + index,
      }),
    );
    if (!values.includes(undefined)) return values;
    return minItems === 0 ? [] : undefined;
  }

  private merged(parts: readonly unknown[]): object | undefined {
    return parts.every(isRecord)
      ? Object.fromEntries(parts.flatMap((part) => Object.entries(part)))
      : undefined;
  }
}
