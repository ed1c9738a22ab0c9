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
import { Label } from '../naming.js';
import { personaeIn } from '../personae/state.js';
import { avatarDestroyed, avatarWithdrawn } from './events.js';
import { avatarOf, avatars, findAvatar } from './state.js';

export const REFUSALS = ['unknown-avatar'] as const;

const AvatarView = z
  .strictObject({
    id: Id,
    name: z.string(),
    label: Label,
    character: CharacterId.describe('Its aion'),
    status: z.enum(['manifest', 'withdrawn', 'destroyed']),
    personae: z.array(Id).describe('Those in it, or in it when it ended'),
  })
  .meta({ id: 'DonnerjackAvatar' });
type AvatarView = Data<typeof AvatarView>;

function viewOf(state: State, id: string, status: AvatarView['status']): AvatarView {
  const { name, givenName, aion } = avatarOf(state, id);
  const personae = personaeIn(state, id).map((persona) => persona.id);
  return { id, name: givenName, label: name, character: aion, status, personae };
}

export const avatarsView = collection({
  path: 'avatars',
  noun: 'avatar',
  summary: 'Avatars, with the Personae in them',
  shape: AvatarView,
  current: (state) => sortedById(avatars.of(state).values()).map(({ id }) => viewOf(state, id, 'manifest')),
  find: (state, id) => findAvatar(state, id) && viewOf(state, id, 'manifest'),
  endings: [
    ending(avatarWithdrawn, ({ avatar, character }, before) =>
      findHidden(before, character) ? undefined : viewOf(before, avatar, 'withdrawn'),
    ),
    ending(avatarDestroyed, ({ avatar, character }, before) =>
      findHidden(before, character) ? undefined : viewOf(before, avatar, 'destroyed'),
    ),
  ],
  show: (avatar, context) => (knowsOfGod(context, avatar.character) ? avatar : undefined),
});
