import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIChatInputApplicationCommandInteraction,
  ChannelType,
} from '@discordjs/core';
import type { Request } from '../commands/slash-command.js';

export type CommandInteraction =
  APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction;

/** The bot's commands are registered for servers alone, so each comes with a server, a channel and a member. */
export function readInteraction(interaction: CommandInteraction): Pick<Request, 'id' | 'origin' | 'options'> {
  const { id, guild_id: guild, channel, member, data } = interaction;
  if (!guild || !channel || !member) throw new Error(`/${data.name} came from outside a server.`);
  const isThread =
    channel.type === ChannelType.PublicThread ||
    channel.type === ChannelType.PrivateThread ||
    channel.type === ChannelType.AnnouncementThread;
  const parent = (isThread && channel.parent_id) || undefined;
  const options = (data.options ?? []).flatMap((option) => {
    const value = 'value' in option ? String(option.value).trim() : '';
    return value === '' ? [] : [[option.name, value] as const];
  });
  return {
    id,
    origin: { user: member.user.id, guild, channel: channel.id, parent },
    options: Object.fromEntries(options),
  };
}
