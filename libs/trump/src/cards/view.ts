import { Alias, CharacterId, collection, Id, z } from '@ledger/rules';
import { trapAudience } from './springing.js';
import { cards, findCard, hasFaded, Picture, pictureAudience, pictureOf } from './state.js';

export const cardList = collection({
  path: 'cards',
  noun: 'card',
  summary: "The Trumps in your characters' hands; the GM sees all",
  shape: z
    .strictObject({
      id: Id,
      alias: Alias,
      holder: CharacterId,
      ...Picture.shape,
      aside: z.boolean().describe('Kept ready, so that using it takes no move'),
      fadesAt: z.int().nullable().describe('When a sketch stops working, in seconds of game time'),
      faded: z.boolean(),
      traps: z
        .array(z.strictObject({ setter: CharacterId.nullable(), effect: z.string() }))
        .describe('Only those you know of'),
    })
    .meta({ id: 'TrumpCard' }),
  current: (state) => cards.of(state).values(),
  find: findCard,
  show(card, context) {
    const { id, alias, holder, aside, fadesAt } = card;
    if (!context.sees(pictureAudience(context.state, card, holder))) return undefined;
    const traps = card.traps.filter(({ setter }) => context.sees(trapAudience(setter)));
    const faded = hasFaded(context.state, card);
    return { id, alias, holder, ...pictureOf(card), aside, fadesAt, faded, traps };
  },
});
