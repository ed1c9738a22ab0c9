import { listItems, type Reader, readerAliases, showItem } from '@ledger/ledger';
import {
  type Collection,
  fieldsOf,
  type InputClass,
  oneOf,
  OptionalField,
  Refusal,
  RequiredField,
  type Stage,
  STAGES,
  type View,
  type WithGame,
} from '@ledger/rulebook';
import { Controller, Get, Param, Query, type Type } from '@nestjs/common';
import type { z } from 'zod';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import {
  AtQuery,
  DEFAULT_LIMIT,
  FormatQuery,
  LimitedQuery,
  listShape,
  type SeqOrTime,
  TextCursor,
} from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerCsv, answerList, firstOf } from '../lists/answer-list.js';
import { Operation, pascalCase, Tag } from '../openapi/operation.js';
import { isPlayed, listShapeOf } from './view-shapes.js';

class ItemsQuery extends LimitedQuery {
  @TextCursor() after?: string;
  @OptionalField(oneOf(STAGES), 'Only what is still in play, or only what has ended') only?: Stage;
}

/** Gives a route's query the fields of its view's own. */
export function addFields(query: InputClass, own: InputClass | undefined): void {
  for (const [name, { fieldType, about, required }] of own ? fieldsOf(own) : [])
    (required ? RequiredField : OptionalField)(fieldType, about)(query.prototype as object, name);
}

export async function readIfPlayed(
  view: WithGame<object>,
  context: CampaignContext,
  at: SeqOrTime | undefined,
): Promise<Reader> {
  const reader = await context.read(at);
  if (isPlayed(view, reader)) return reader;
  throw new Refusal(
    'unknown',
    'ruleset-not-played',
    `This campaign does not play ${view.game?.title ?? ''}.`,
  );
}

/** Some collections are keyed by character, so an id that finds nothing is tried as a character's alias. */
async function showByIdOrAlias(reader: Reader, collection: Collection, typed: string): Promise<unknown> {
  const id = readerAliases(reader)(typed);
  try {
    return await showItem(reader, collection, typed);
  } catch (error) {
    if (id === typed || !(error instanceof Refusal)) throw error;
    return showItem(reader, collection, id).catch((other: unknown) => {
      throw other instanceof Refusal ? error : other;
    });
  }
}

/** Makes the controller that lists a collection and shows one of its items. */
export function collectionController(path: string, collection: WithGame<Collection>, shape: z.ZodType): Type {
  const { game, noun, summary } = collection;
  class ListQuery extends ItemsQuery {}
  addFields(ListQuery, collection.query);

  @Controller(`${CAMPAIGN}/${path}`)
  @Tag(game?.title ?? 'Characters')
  class CollectionController {
    @Get()
    @Costly('list')
    @Operation({ id: `list${pascalCase(path)}`, summary, response: listShape(shape) })
    async list(@CurrentCampaign() context: CampaignContext, @Query() query: ListQuery) {
      const { at, ...rest } = context.withIds(ListQuery, query);
      const reader = await readIfPlayed(collection, context, at);
      return answerList(
        context.reply,
        rest,
        listShapeOf(path, collection, reader),
        ({ limit = DEFAULT_LIMIT, format: _format, ...page }) =>
          listItems(reader, collection, { ...page, limit }),
      );
    }

    @Get(':id')
    @Operation({
      id: `get${pascalCase(`${game?.name ?? ''} ${noun}`)}`,
      summary: `One ${noun}`,
      response: shape,
    })
    async show(
      @CurrentCampaign() context: CampaignContext,
      @Param('id') id: string,
      @Query() { at }: AtQuery,
    ) {
      return showByIdOrAlias(await readIfPlayed(collection, context, at), collection, id.toLowerCase());
    }
  }
  return CollectionController;
}

/** Makes the controller for a view that is not a list. */
export function viewController(path: string, view: WithGame<View>): Type {
  class ViewQuery extends FormatQuery {}
  addFields(ViewQuery, view.query);

  @Controller(`${CAMPAIGN}/${path}`)
  @Tag(view.game?.title ?? 'Characters')
  class ViewController {
    @Get()
    @Operation({ id: `get${pascalCase(path)}`, summary: view.summary, response: view.shape })
    async show(@CurrentCampaign() context: CampaignContext, @Query() query: ViewQuery) {
      const { at, format, ...own } = context.withIds(ViewQuery, query);
      const reader = await readIfPlayed(view, context, at);
      const shown = view.show(reader.viewContext(), own);
      return format === 'csv'
        ? answerCsv(context.reply, listShapeOf(path, view, reader), () => firstOf([shown]))
        : shown;
    }
  }
  return ViewController;
}
