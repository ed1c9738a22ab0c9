import { listItems, type Reader, showItem } from '@ledger/ledger';
import { type Collection, Refusal, type View, type WithGame } from '@ledger/rulebook';
import { Controller, Param, type Type } from '@nestjs/common';
import type { z } from 'zod';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { AtQuery, DEFAULT_LIMIT, listShape, type SeqOrTime } from '../http/queries.js';
import { CAMPAIGN, pascalCase, Route } from '../http/route.js';
import { ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { ItemsQuery, withAt } from './views.queries.js';

async function readFor(
  view: WithGame<object>,
  context: CampaignContext,
  at: SeqOrTime | undefined,
): Promise<Reader> {
  const reader = await context.read(at);
  if ([reader.moment, reader.viewerFilter.head].some(({ state }) => reader.rulebook.isEnabled(view, state)))
    return reader;
  throw new Refusal(
    'unknown',
    'ruleset-not-played',
    `This campaign does not play ${view.game?.title ?? ''}.`,
  );
}

/** Some collections are keyed by character, so an id that finds nothing is tried as a character's alias. */
async function showByIdOrAlias(reader: Reader, collection: Collection, typed: string): Promise<unknown> {
  const { head, viewer } = reader.viewerFilter;
  const id = reader.rulebook.aliasesFor(head.state, viewer)(typed);
  try {
    return await showItem(reader, collection, typed);
  } catch (error) {
    if (id === typed || !(error instanceof Refusal)) throw error;
    return showItem(reader, collection, id).catch((other: unknown) => {
      throw other instanceof Refusal ? error : other;
    });
  }
}

const routeFor = (path: string, { game, summary }: WithGame<View | Collection>) =>
  ({
    method: 'GET',
    path: `${CAMPAIGN}/${path}`,
    tag: game?.title ?? 'Characters',
    summary,
    access: 'member',
  }) as const;

/** Makes the controller that lists a collection and shows one of its items. */
export function collectionController(path: string, collection: WithGame<Collection>, shape: z.ZodType): Type {
  const route = routeFor(path, collection);

  @Controller()
  class CollectionController {
    constructor(private readonly costly: CostlyWork) {}

    @Route({ ...route, id: `list${pascalCase(path)}`, query: ItemsQuery, response: listShape(shape) })
    list(
      @CurrentCampaign() context: CampaignContext,
      @ValidQuery() { at, after, only, limit = DEFAULT_LIMIT }: ItemsQuery,
    ) {
      return this.costly.page(context, async () =>
        listItems(await readFor(collection, context, at), collection, { after, only, limit }),
      );
    }

    @Route({
      ...route,
      id: `get${pascalCase(`${collection.game?.name ?? ''} ${collection.noun}`)}`,
      path: `${route.path}/:id`,
      summary: `One ${collection.noun}`,
      query: AtQuery,
      response: shape,
    })
    async show(
      @CurrentCampaign() context: CampaignContext,
      @Param('id') id: string,
      @ValidQuery() { at }: AtQuery,
    ) {
      return showByIdOrAlias(await readFor(collection, context, at), collection, id.toLowerCase());
    }
  }
  return CollectionController;
}

/** Makes the controller for a view that is not a list. */
export function viewController(path: string, view: WithGame<View>): Type {
  @Controller()
  class ViewController {
    @Route({
      ...routeFor(path, view),
      id: `get${pascalCase(path)}`,
      query: withAt(view.query),
      response: view.shape,
    })
    async show(
      @CurrentCampaign() context: CampaignContext,
      @ValidQuery() { at, ...query }: { readonly at?: SeqOrTime },
    ) {
      return view.show((await readFor(view, context, at)).viewContext(), query);
    }
  }
  return ViewController;
}
