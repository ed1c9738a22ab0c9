import { capitalised, oneOf, z } from '@ledger/rules';

export const ATTRIBUTES = ['anima', 'genius', 'proge', 'will'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export const Attribute = z.enum(ATTRIBUTES).meta({ id: 'DonnerjackAttribute' });
export const attribute = oneOf(ATTRIBUTES);

export type ByAttribute<T> = Readonly<Record<Attribute, T>>;

export const NumbersByAttribute = z
  .strictObject({ anima: z.int(), genius: z.int(), proge: z.int(), will: z.int() })
  .meta({ id: 'DonnerjackAttributes' });

export function byAttribute<T>(of: (attribute: Attribute) => T): ByAttribute<T> {
  return { anima: of('anima'), genius: of('genius'), proge: of('proge'), will: of('will') };
}

export const titleOf = (attribute: Attribute): string => capitalised(attribute);
