import { withOptionNames } from '../ledger/failures.js';
import { Player } from '../ledger/player.js';
import { characterOption, neededCharacter, suggestCharacters } from './characters.js';
import { answerWith } from './entry-answer.js';
import { parseChange } from './parse-change.js';
import { describeHitPoints } from './sheet-lines.js';
import { type SlashCommand, textOption } from './slash-command.js';

export const hp: SlashCommand = {
  name: 'hp',
  description: 'Take damage, heal, or look at hit points',
  options: [
    textOption('change', 'Such as -7 for damage, or +2d4 for healing'),
    characterOption('Whose hit points, if you play more than one'),
    textOption('reason', 'What caused it'),
  ],
  async run(request) {
    const { change, character, reason } = request.options;
    const player = await Player.load(request);
    const who = neededCharacter(player, character);
    if (change === undefined) return { lines: [describeHitPoints(who)] };

    const { command, size } = parseChange(change);
    const entry = await player
      .send(command, { character: who.id, ...size, reason })
      .catch((error: unknown) => {
        throw withOptionNames(error, { amount: 'change', formula: 'change' });
      });
    const answer = answerWith(
      entry,
      `${who.label} is ${command === 'character.heal' ? 'healed' : 'damaged'}. That sheet is closed to the table, so its numbers are only on the campaign's page.`,
    );
    // The change has been made, so it is told even if the sheet cannot be read again.
    const after = await player.sheetAfter(entry, who.id).catch(() => undefined);
    const left = after?.hitPoints ? [describeHitPoints(after)] : [];
    return player.unlessQuiet({ ...answer, lines: [...answer.lines, ...left] });
  },
  suggest: async (request) => suggestCharacters((await Player.load(request)).controlled),
};
