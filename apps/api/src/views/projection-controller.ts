import { declaredProjection } from '@ledger/projections';
import {
  characterId,
  fieldsOf,
  type FieldType,
  flag,
  type InputClass,
  line,
  OptionalField,
  type ProjectionDefinition,
  REFERS_TO,
  Seq,
  whole,
  type WithGame,
} from '@ledger/rulebook';
import { Controller, Get, Query, type Type } from '@nestjs/common';
import { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { listShape, NumberedQuery, toPaging } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, pascalCase, Tag } from '../openapi/operation.js';
import { addFields, readIfPlayed } from './view-controllers.js';

/** The guards take these from every query. */
const GUARDS_OWN = ['as', 'access_token'];

/** How a query gives a value of a row's field, if it can. */
function filterFor(shape: z.core.$ZodType): FieldType | undefined {
  if (z.globalRegistry.get(shape)?.[REFERS_TO] === 'characters') return characterId;
  if (shape instanceof z.ZodOptional || shape instanceof z.ZodNullable) return filterFor(shape.unwrap());
  if (shape instanceof z.ZodArray) return filterFor(shape.element);
  if (shape instanceof z.ZodBoolean) return flag;
  if (shape instanceof z.ZodNumber && shape.format?.includes('int'))
    return whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  if (shape instanceof z.ZodString) return line();
  if (!(shape instanceof z.ZodEnum) || shape.options.some((one) => typeof one !== 'string')) return undefined;
  const { options } = shape;
  return {
    schema: () => ({ type: 'string', enum: options }),
    validate: (value) =>
      shape.safeParse(value).success ? undefined : `must be one of ${options.join(', ')}`,
  };
}

/** A filter for each plain field of a projection's rows. */
export function filtersOf({ shape, sums }: ProjectionDefinition): InputClass {
  class Filters {}
  const taken = [...fieldsOf(NumberedQuery).keys(), ...GUARDS_OWN, ...(sums ?? [])];
  for (const [name, field] of Object.entries<z.core.$ZodType>(shape.shape)) {
    const filter = taken.includes(name) ? undefined : filterFor(field);
    if (filter) OptionalField(filter, `Only the rows with this ${name}`)(Filters.prototype, name);
  }
  return Filters;
}

export const rowShapeOf = ({ shape, sums }: ProjectionDefinition): z.ZodType =>
  sums ? shape : shape.extend({ seq: Seq.describe('Its event'), entry: Seq });

/** Makes the controller that lists a rule set's projection. */
export function projectionController(path: string, definition: WithGame<ProjectionDefinition>): Type {
  const { game, summary } = definition;
  const projection = declaredProjection(definition);
  const row = rowShapeOf(definition);
  class RowsQuery extends NumberedQuery {}
  addFields(RowsQuery, filtersOf(definition));

  @Controller(`${CAMPAIGN}/${path}`)
  @Tag(game?.title ?? 'Characters')
  class ProjectionController {
    @Get()
    @Costly('list')
    @Operation({ id: `list${pascalCase(path)}`, summary, response: listShape(row, z.int()) })
    async list(@CurrentCampaign() context: CampaignContext, @Query() query: RowsQuery) {
      const { at, after, limit, order, format, ...wanted } = context.withIds(RowsQuery, query);
      const reader = await readIfPlayed(definition, context, at);
      return answerList(context.reply, { after, limit, order, format }, { name: path, item: row }, (page) =>
        projection.list(reader, wanted, toPaging(page)),
      );
    }
  }
  return ProjectionController;
}
