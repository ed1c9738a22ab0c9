import { type FieldType, isRecord, type Keyed, mapOf, oneOf, orNull, whole } from '@ledger/rulebook';
import { z } from 'zod';
import { MAX_AMOUNT } from '../resources/limits.js';
import { byKey, keyedName, keyFor } from '../sheets/keys.js';
import { REFILLS, type Resource } from '../state.js';

export const MOST_COINS = 6;
const MOST_RESOURCES = 30;

const Amount = z.int().min(0).max(MAX_AMOUNT);
const LimitedResource = z
  .strictObject({ current: Amount, max: Amount, refills: z.enum(REFILLS).nullable() })
  .refine(({ current, max }) => current <= max);

/** A resource with a maximum, such as spell slots. */
export type LimitedResource = Readonly<z.infer<typeof LimitedResource>>;

/** By name. A plain number is an amount of coins, which have no maximum. */
export type ImportedResources = Keyed<number | LimitedResource>;

const coins = whole(0, MAX_AMOUNT);

const limitedSchema = () => ({
  type: 'object',
  properties: { current: coins.schema(), max: coins.schema(), refills: orNull(oneOf(REFILLS)).schema() },
  required: ['current', 'max', 'refills'],
  additionalProperties: false,
});

const resource: FieldType = {
  ...coins,
  schema: () => ({ anyOf: [coins.schema(), limitedSchema()] }),
  validate(value) {
    if (!isRecord(value)) return coins.validate(value);
    const isValid = LimitedResource.safeParse(value).success;
    return isValid ? undefined : 'must give current, max and refills, with current from 0 to max';
  },
};

const byName = mapOf(keyedName, resource, { max: MOST_RESOURCES });

export const importedResources: FieldType = {
  ...byName,
  validate: (value) =>
    byName.validate(value) ??
    (listCoins(value as ImportedResources).length > MOST_COINS
      ? `must have at most ${MOST_COINS} plain numbers`
      : undefined),
};

export function listCoins(resources: ImportedResources = {}): [string, number][] {
  return byKey(resources).filter((entry): entry is [string, number] => typeof entry[1] === 'number');
}

/** The resources that have a maximum, as a sheet holds them, or undefined if there are none. */
export function pickLimited(resources: ImportedResources = {}): Keyed<Resource> | undefined {
  const limited = byKey(resources).flatMap(([name, terms]) =>
    typeof terms === 'number' ? [] : [[keyFor(name), { name, ...terms }] as const],
  );
  return limited.length > 0 ? Object.fromEntries(limited) : undefined;
}
