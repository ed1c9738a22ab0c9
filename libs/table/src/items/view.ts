import {
  Alias,
  characterId,
  collection,
  type Data,
  EVERYONE,
  GM_ONLY,
  gmAndAllOf,
  Id,
  memberOf,
  OptionalField,
  Seq,
  slugOf,
  type ViewContext,
} from '@ledger/rulebook';
import { z } from 'zod';
import { Holder, PARTY } from '../party.js';
import { findCharacter } from '../state.js';
import { lastSeen, type Sees } from './knowledge.js';
import { findItem, inventory, type Item, originOf, type Sighting, sightingsOf } from './state.js';

export const REFUSALS = ['unknown-item'] as const;

const LONGEST_PROVENANCE = 100;

const Holding = z.strictObject({
  holder: Holder,
  seq: Seq.nullable().describe(
    'The event from which they had it, or null if you know only that they passed it on',
  ),
  session: z.int().nullable(),
  knownTo: z
    .array(Id)
    .optional()
    .describe(
      'There if the table does not know of it: the members who do, beside the GMs, as far as you know',
    ),
});
type Holding = Data<typeof Holding>;

const ItemView = z
  .strictObject({
    id: Id,
    alias: Alias,
    name: z.string(),
    description: z.string().optional(),
    holder: Holder.nullable().describe(
      `A character, "${PARTY}" for the stash, or null once it is gone or missing`,
    ),
    quantity: z.int(),
    secret: z.literal(true).optional().describe('There if the table does not know that this holder has it'),
    truth: z.string().optional().describe('For the GM, and for those to whom it has been identified'),
    identifiedTo: z
      .union([z.literal(EVERYONE), z.array(Id)])
      .optional()
      .describe('Who has been told its truth, beside the GMs, as far as you know'),
    describedBy: Id.optional().describe('The player who last renamed or described it'),
    notedBy: Id.optional().describe('The player who noted it down, if it is not from the GM'),
    provenance: z
      .array(Holding)
      .describe(`Who has had it, oldest first, as far as you know. It has the latest ${LONGEST_PROVENANCE}`),
  })
  .meta({ id: 'Item' });

/** The sightings that show a holder, newest first. Those of a part go on with the item that it was split off from. */
function* holdersSeen(
  context: ViewContext,
  item: Item,
  sees: Sees,
): Generator<Sighting & { holder: string }> {
  let from: Sighting['partOf'] = [item.id, item.sightings];
  while (from) {
    const sightings = sightingsOf(context.state, ...from);
    from = undefined;
    for (const sighting of sightings) {
      const { holder } = sighting;
      if (holder === undefined || !sees(sighting)) continue;
      yield { ...sighting, holder };
      from = sighting.partOf;
    }
  }
}

const isPublic = (context: ViewContext, { audience, seq }: Sighting) =>
  audience === EVERYONE || context.isDisclosed(seq);

/** Who has seen any of some events, beside the GMs. */
function whoKnows(context: ViewContext, events: readonly Pick<Sighting, 'seq' | 'audience'>[]) {
  const { state } = context;
  const all = gmAndAllOf(events.flatMap(({ seq, audience }) => [audience, ...context.disclosuresOf(seq)]));
  if (all === EVERYONE) return EVERYONE;
  const players = (all.characters ?? []).flatMap((id) => findCharacter(state, id)?.player ?? []);
  return [...new Set([...players, ...(all.members ?? [])])].filter((id) => memberOf(state, id).role !== 'gm');
}

function provenanceOf(context: ViewContext, item: Item, sees: Sees): Holding[] {
  const holdings: Holding[] = [];
  // One holder twice in a row is one holding, from the earlier sighting.
  const add = (holding: Holding) => {
    if (holdings.at(-1)?.holder === holding.holder) holdings.pop();
    holdings.push(holding);
  };
  for (const sighting of holdersSeen(context, item, sees)) {
    const { holder, seq, session, from } = sighting;
    const knownTo = whoKnows(context, [sighting]);
    add({ holder, seq, session, ...(knownTo !== EVERYONE && { knownTo }) });
    if (holdings.length > LONGEST_PROVENANCE) break;
    if (from !== undefined) add({ holder: from, seq: null, session: null });
  }
  return holdings.slice(0, LONGEST_PROVENANCE).reverse();
}

function showTruth(context: ViewContext, item: Item): Pick<Data<typeof ItemView>, 'truth' | 'identifiedTo'> {
  const { truth, told = [] } = originOf(context.state, item) ?? {};
  const heard = told.filter(({ audience, seq }) => context.sees(audience, seq));
  const text = context.sees(GM_ONLY, truth?.seq) ? truth?.text : heard.at(-1)?.text;
  if (!text) return {};
  const tellings = heard.filter((one) => one.text === text);
  const setting =
    text === truth?.text && context.sees(GM_ONLY, truth.seq) ? [{ seq: truth.seq, audience: GM_ONLY }] : [];
  return { truth: text, identifiedTo: whoKnows(context, [...setting, ...tellings]) };
}

class ItemQuery {
  @OptionalField(characterId, `Only what this character has, or with "${PARTY}" the stash`) holder?: string;
}

export const itemList = collection({
  path: 'items',
  noun: 'item',
  summary: 'Items, each where you last saw it. Those that are gone are listed with only=finished',
  shape: ItemView,
  query: ItemQuery,
  current: (state) => inventory.of(state).items.values(),
  find: findItem,
  lists: (item, { holder = item.holder, only }) =>
    item.holder === holder && (item.holder === null) === (only === 'finished'),
  show(item, context) {
    const { state } = context;
    const sees: Sees = ({ audience, seq }) => context.sees(audience, seq);
    const seen = lastSeen(state, item, sees);
    if (!seen) return undefined;
    const { id } = item;
    const { name, description, describedBy, holder, quantity } = seen;
    const alias = item.alias ?? slugOf(name);
    const known = lastSeen(state, item, (sighting) => isPublic(context, sighting));
    return {
      id,
      ...(alias !== id && { alias }),
      name,
      description,
      holder: quantity > 0 ? holder : null,
      quantity,
      ...((known?.holder !== holder || (quantity > 0 && known.quantity === 0)) && { secret: true as const }),
      ...showTruth(context, item),
      describedBy,
      notedBy: originOf(state, item)?.notedBy,
      provenance: provenanceOf(context, item, sees),
    };
  },
});
