import { isRecord, type JsonSchema, type Rulebook, schemaOf } from '@ledger/rulebook';
import { z } from 'zod';
import { listProblemCodes } from '../http/problem-codes.js';

export const SCHEMAS = '#/components/schemas/';

type Schemas = Record<string, JsonSchema>;

/** The schemas of the settings that the GM chose and of those in force, both made from the settings' input class. */
function settingsSchemas(rulebook: Rulebook): Schemas {
  const chosen = JSON.parse(
    JSON.stringify(schemaOf(rulebook.settingsInput), (key, value: unknown) =>
      key === 'additionalProperties' && value === false ? undefined : value,
    ),
  ) as { properties: Schemas };
  const fields = Object.entries(chosen.properties);
  const complete = (field: JsonSchema) =>
    isRecord(field.properties) ? { ...field, required: Object.keys(field.properties) } : field;
  return {
    ChosenSettings: { ...chosen, description: 'The house rules that the GM set' },
    Settings: {
      type: 'object',
      description: 'The house rules in force, defaults included',
      properties: Object.fromEntries(fields.map(([name, field]) => [name, complete(field)])),
      required: fields.filter(([, field]) => !field.properties).map(([name]) => name),
    },
  };
}

/** Converts response shapes to JSON Schema. `named` holds the parts that they refer to by name. */
export function convert(
  shapes: Record<string, z.ZodType>,
  rulebook: Rulebook,
): { converted: Schemas; named: Schemas } {
  const whole = z.toJSONSchema(z.object(shapes), {
    override({ jsonSchema }) {
      // Responses may gain fields, and the bounds of a safe integer tell a reader nothing.
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
    },
  });
  const { properties, $defs } = JSON.parse(JSON.stringify(whole).replaceAll('"#/$defs/', `"${SCHEMAS}`)) as {
    properties: Schemas;
    $defs: Schemas;
  };
  const ProblemCode = { ...$defs.ProblemCode, enum: listProblemCodes(rulebook) };
  return {
    converted: properties,
    named: { ...$defs, ProblemCode, ...settingsSchemas(rulebook) },
  };
}
