import { CharacterId, Id, sheet, z } from '@ledger/rules';
import { Algorithm, algorithmsOf } from '../algorithms/state.js';
import { byAttribute, NumbersByAttribute } from '../attributes.js';
import { avatarsOf } from '../avatars/state.js';
import { Favor, favors, partiesTo } from '../favors/state.js';
import { personaeOf, PersonaStatus } from '../personae/state.js';
import { progesOf } from '../proges/state.js';
import { ladder } from './ranks.js';
import { findAion, isInPlay, knowsOfGod, PLACES, pointsAudience } from './state.js';

const ownerOnly = "Only for the aion's player and the GM";

export const aionSheet = sheet({
  shape: z
    .strictObject({
      attributes: NumbersByAttribute.optional().describe(`Points. ${ownerOnly}`),
      hoard: z.int().optional().describe(ownerOnly),
      seeds: z.int().optional().describe(ownerOnly),
      algorithms: z.array(Algorithm).optional().describe(ownerOnly),
      ranks: NumbersByAttribute.nullable().describe(
        '1 is the highest; null for the dead, the retired and the hidden',
      ),
      patron: CharacterId.nullable(),
      personae: z.array(z.strictObject({ id: Id, name: z.string(), status: PersonaStatus })),
      avatars: z.array(Id),
      proges: z.array(Id),
      favors: z.array(Favor).describe('Those held and those owed, as far as you know of them'),
      place: z.enum(PLACES),
      site: z.string().nullable(),
      trespassed: z.boolean().describe('Whether the aion has trespassed in Deep Fields'),
      moire: z.boolean(),
      dead: z.boolean(),
    })
    .meta({ id: 'DonnerjackSheet' }),
  show(character, context) {
    const { state } = context;
    const aion = findAion(state, character);
    if (!aion) return undefined;
    const { attributes, hoard, seeds, patron, place, site, trespassed, moire, dead } = aion;
    return {
      ...(context.sees(pointsAudience(state, character)) && {
        attributes,
        hoard,
        seeds,
        algorithms: algorithmsOf(state, character),
      }),
      ranks: isInPlay(state, character) ? byAttribute((one) => ladder(state, one)(attributes[one])) : null,
      patron: knowsOfGod(context, patron) ? patron : null,
      personae: personaeOf(state, character).map(({ id, name, status }) => ({ id, name, status })),
      avatars: avatarsOf(state, character).map(({ id }) => id),
      proges: progesOf(state, character).map(({ id }) => id),
      favors: favors
        .of(state)
        .where('party', character)
        .filter((favor) => context.sees(partiesTo(favor))),
      place,
      site,
      trespassed,
      moire,
      dead,
    };
  },
});
