import { Alias, aside, CharacterId, Id, Reason, z } from '@ledger/rules';
import { aliasAdded, Label, labelAdded, namesIn } from '../naming.js';
import { avatars } from './state.js';

const AvatarEvent = z.strictObject({ avatar: Id, name: z.string(), character: CharacterId, reason: Reason });
const Named = AvatarEvent.extend({ label: Label.optional() });

export const avatarManifested = avatars.event({
  type: 'donnerjack.avatar-manifested',
  summary: 'An aion sends out an avatar. Its Personae follow in events of their own',
  shape: Named.extend({ alias: Alias }),
  addedFields: { ...labelAdded, ...aliasAdded },
  text: ({ character, name, label = name, reason }, names) =>
    `${names.character(character)} manifests as ${label}${aside(reason)}`,
  evolve: (state, { avatar: id, alias, character: aion, ...named }) =>
    state.set(id, { id, alias, ...namesIn(named), aion }),
});

export const avatarRenamed = avatars.event({
  type: 'donnerjack.avatar-renamed',
  summary: 'An avatar takes another name',
  shape: Named,
  addedFields: labelAdded,
  minor: true,
  text: ({ character, name, label = name, reason }, names) =>
    `An avatar of ${names.character(character)} is now called ${label}${aside(reason)}`,
  evolve: (state, renamed) => state.change(renamed.avatar, () => namesIn(renamed)),
});

export const avatarWithdrawn = avatars.event({
  type: 'donnerjack.avatar-withdrawn',
  summary: 'An aion ends an avatar, whose Personae become dormant',
  shape: AvatarEvent,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)} withdraws the avatar ${name}${aside(reason)}`,
  evolve: (state, { avatar }) => state.remove(avatar),
});

export const avatarDestroyed = avatars.event({
  type: 'donnerjack.avatar-destroyed',
  summary: 'An avatar is destroyed, and its Personae are lost',
  shape: AvatarEvent,
  text: ({ character, name, reason }, names) =>
    `${names.character(character)}'s avatar ${name} is destroyed${aside(reason)}`,
  evolve: (state, { avatar }) => state.remove(avatar),
});
