import { Player } from '../ledger/player.js';
import { characterOption, neededCharacter, suggestCharacters } from './characters.js';
import { describeSheet } from './sheet-lines.js';
import type { SlashCommand } from './slash-command.js';

export const sheet: SlashCommand = {
  name: 'sheet',
  description: "Look at a character's sheet",
  options: [characterOption('Whose sheet, if not your own')],
  async run(request) {
    return { lines: describeSheet(neededCharacter(await Player.load(request), request.options.character)) };
  },
  async suggest(request) {
    const { own, characters } = await Player.load(request);
    return suggestCharacters([...new Set([...own, ...characters])]);
  },
};
