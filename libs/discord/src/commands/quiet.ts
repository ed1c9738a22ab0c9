import { ApplicationCommandOptionType } from '@discordjs/core';
import { refuse } from '../answer.js';
import { Player } from '../ledger/player.js';
import type { SlashCommand } from './slash-command.js';

/** Where a webhook posts is a secret of the GM's, so the bot has to be told. */
export const quiet: SlashCommand = {
  name: 'quiet',
  description: 'For the GM: a webhook posts the game here, so answer each sender alone',
  options: [
    {
      type: ApplicationCommandOptionType.Boolean,
      name: 'on',
      description: 'False has the bot post here again',
    },
  ],
  async run(request) {
    const { you, campaign } = await Player.load(request);
    if (you.role !== 'gm') refuse('Only the GM may use /quiet.');
    const { channel } = request.origin;
    const isOn = request.options.on !== 'false';
    await request.links.change(({ quietChannels }) => ({
      quietChannels: [
        ...quietChannels.filter((other) => other.channel !== channel || other.campaign !== campaign),
        ...(isOn ? [{ channel, campaign }] : []),
      ],
    }));
    const line = isOn
      ? 'In this channel I now answer each player of your campaign alone, and leave it to the webhook to tell the table.'
      : 'I now post what is public in this channel.';
    return { lines: [line] };
  },
};
