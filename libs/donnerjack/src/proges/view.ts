import {
  CharacterId,
  collection,
  type Data,
  ending,
  findHidden,
  Id,
  sortedById,
  type State,
  z,
} from '@ledger/rules';
import { knowsOfGod } from '../aions/state.js';
import { Attribute } from '../attributes.js';
import { Label } from '../naming.js';
import { personaeIn } from '../personae/state.js';
import { isBeingBuilt } from '../ticks/state.js';
import { progeDestroyed, progeDismissed } from './events.js';
import { findProge, progeOf, proges } from './state.js';

export const REFUSALS = ['unknown-proge'] as const;

const ProgeView = z
  .strictObject({
    id: Id,
    name: z.string(),
    label: Label,
    character: CharacterId.describe('Its aion'),
    status: z
      .enum(['building', 'independent', 'dismissed', 'destroyed'])
      .describe('building: the algorithm that created it is still running, so it cannot act yet'),
    empowerments: z
      .array(Attribute)
      .describe('The Attributes haqued into it, in order, from its creation on'),
    personae: z.array(Id).describe('Those haqued into it, or in it when it ended'),
  })
  .meta({ id: 'DonnerjackProge' });
type ProgeView = Data<typeof ProgeView>;

function viewOf(state: State, id: string, status: ProgeView['status']): ProgeView {
  const { name, givenName, aion, empowerments } = progeOf(state, id);
  const personae = personaeIn(state, id).map((persona) => persona.id);
  return { id, name: givenName, label: name, character: aion, status, empowerments, personae };
}

const standing = (state: State, id: string) =>
  viewOf(state, id, isBeingBuilt(state, id) ? 'building' : 'independent');

export const progesView = collection({
  path: 'proges',
  noun: 'proge',
  summary: 'Proges, with what has been haqued into them',
  shape: ProgeView,
  current: (state) => sortedById(proges.of(state).values()).map(({ id }) => standing(state, id)),
  find: (state, id) => findProge(state, id) && standing(state, id),
  endings: [
    ending(progeDismissed, ({ proge, character }, before) =>
      findHidden(before, character) ? undefined : viewOf(before, proge, 'dismissed'),
    ),
    ending(progeDestroyed, ({ proge, character }, before) =>
      findHidden(before, character) ? undefined : viewOf(before, proge, 'destroyed'),
    ),
  ],
  show: (proge, context) => (knowsOfGod(context, proge.character) ? proge : undefined),
});
