import { refuse } from '../answer.js';
import { Player } from '../ledger/player.js';
import { characterOption, neededCharacter, suggestCharacters } from './characters.js';
import { answerWith } from './entry-answer.js';
import { describeHitPoints } from './sheet-lines.js';
import { type SlashCommand, textOption } from './slash-command.js';

/** A bare number means damage on the page and healing to other bots, so the sign is needed. */
function parseChange(typed: string) {
  const [, sign, size] = /^([+−–—-])\s*(\S.*)$/s.exec(typed.normalize('NFKC')) ?? [];
  if (size === undefined) refuse('Start with a minus for damage or a plus for healing, as in -7 or +2d4.');
  return {
    command: sign === '+' ? ('character.heal' as const) : ('character.damage' as const),
    size: /^\d+$/.test(size) ? { amount: Number(size) } : { formula: size },
  };
}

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
    const entry = await player.send(command, { character: who.id, ...size, reason });
    const answer = answerWith(
      entry,
      "Done. That sheet is closed to the table, so its numbers are only on the campaign's page.",
    );
    // The change has been made, so it is told even if the sheet cannot be read again.
    const after = await player.sheetAfter(entry, who.id).catch(() => undefined);
    return after?.hitPoints ? { ...answer, lines: [...answer.lines, describeHitPoints(after)] } : answer;
  },
  suggest: async (request) => suggestCharacters((await Player.load(request)).controlled),
};
