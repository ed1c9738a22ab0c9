import {
  type Collection,
  type Data,
  Id,
  isOutside,
  isReadModel,
  type ProjectionDefinition,
  type Rulebook,
  type RuleSet,
  schemaOf,
  type View,
} from '@ledger/rulebook';
import { z } from 'zod';
import { filtersOf, rowShapeOf } from './projection-controller.js';

const JsonSchema = z.record(z.string(), z.unknown());

const DescribedView = z
  .strictObject({
    kind: z
      .enum(['view', 'collection', 'projection'])
      .describe('A view is one object, and the others are lists'),
    path: z.string().describe('Under a campaign, such as `/trump/cards`'),
    summary: z.string(),
    noun: z.string().optional().describe('For a collection: what one of its items is called'),
    finishes: z.boolean().optional().describe('For a collection: whether `only=finished` can list anything'),
    sums: z
      .array(z.string())
      .readonly()
      .optional()
      .describe('For a projection of totals: the fields that it adds up'),
    shape: JsonSchema.describe('The JSON Schema of the view, or of one item of the list'),
    query: JsonSchema.describe('The JSON Schema of its own query fields, beside those of every view or list'),
  })
  .meta({ id: 'DescribedView' });

export const DescribedRuleSet = z
  .strictObject({
    name: Id,
    title: z.string(),
    outside: z.boolean().describe('Whether it was loaded with `--rules`'),
    readModel: z
      .boolean()
      .describe('It only reads, so every campaign has it and none lists it in `rulesets`'),
    version: z.int().describe("Its own if it is from outside, and otherwise the server's rules version"),
    changes: z
      .array(z.strictObject({ name: z.string(), since: z.int(), summary: z.string() }))
      .describe('The changes to its released rules, oldest first'),
    views: z.array(DescribedView).describe('In the order of its definitions'),
    sheet: JsonSchema.nullable().describe('The JSON Schema of its key in a character'),
    accounts: z.array(
      z.strictObject({
        name: z.string().describe('What `of` calls it in a statement or a series'),
        family: z.boolean().describe('Whether `of` also takes a key, as `NAME:KEY`'),
      }),
    ),
    settings: JsonSchema.nullable().describe('The JSON Schema of its house rules'),
    totals: z.array(z.string()).readonly().describe("Its keys in a session's totals"),
  })
  .meta({ id: 'DescribedRuleSet' });

/** Each schema stands alone: it holds whatever it refers to, in `$defs`. */
const schemaOfShape = (shape: z.ZodType) =>
  z.toJSONSchema(shape, {
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });

const NO_FIELDS = { type: 'object', properties: {}, additionalProperties: false };

function describeView(
  game: string,
  view: View | Collection | ProjectionDefinition,
): Data<typeof DescribedView> {
  const about = { kind: view.defines, path: `/${game}/${view.path}`, summary: view.summary };
  if (view.defines === 'projection')
    return {
      ...about,
      sums: view.sums,
      shape: schemaOfShape(rowShapeOf(view)),
      query: schemaOf(filtersOf(view)),
    };
  return {
    ...about,
    ...(view.defines === 'collection' && {
      noun: view.noun,
      finishes: view.lists !== undefined || Boolean(view.endings?.length),
    }),
    shape: schemaOfShape(view.shape),
    query: view.query ? schemaOf(view.query) : NO_FIELDS,
  };
}

export function describeRuleSet(ruleSet: RuleSet, rulebook: Rulebook): Data<typeof DescribedRuleSet> {
  const { name, title, definitions, totals = [] } = ruleSet;
  const sheet = definitions.find((one) => one.defines === 'sheet');
  const settings = definitions.find((one) => one.defines === 'settings');
  return {
    name,
    title,
    outside: isOutside(ruleSet),
    readModel: isReadModel(ruleSet),
    version: isOutside(ruleSet) ? ruleSet.version : rulebook.version,
    changes: definitions
      .filter((one) => one.defines === 'change')
      .map(({ name, since, summary }) => ({ name, since, summary }))
      .sort((a, b) => a.since - b.since),
    views: definitions.filter((one) => 'path' in one).map((view) => describeView(name, view)),
    sheet: sheet ? schemaOfShape(sheet.shape) : null,
    accounts: definitions
      .filter((one) => one.defines === 'account')
      .map((account) => ({ name: `${name}.${account.name}`, family: account.family !== undefined })),
    settings: settings ? schemaOf(settings.input) : null,
    totals,
  };
}
