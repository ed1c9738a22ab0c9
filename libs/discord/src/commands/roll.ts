import { LedgerProblem } from '@ledger/client';
import { refuse } from '../answer.js';
import { withOptionNames } from '../ledger/failures.js';
import { Player } from '../ledger/player.js';
import { characterOption, namedCharacter, suggestCharacters } from './characters.js';
import { answerWith } from './entry-answer.js';
import { shorten } from './names.js';
import { savedRollNames } from './sheet-lines.js';
import {
  type Request,
  type SlashCommand,
  textOption,
  VISIBILITY_OPTION,
  visibilityIn,
} from './slash-command.js';

const MAX_DICE_LENGTH = 500;

function namesOfRolls(player: Player, { options: { character } }: Request): string[] {
  const rollers = character === undefined ? player.own : [namedCharacter(player, character)];
  return [...new Set(rollers.flatMap(savedRollNames))];
}

/** Puts back the end of a name that was too long for its suggestion. */
function restoreName(dice: string, names: readonly string[]): string {
  const [name, ...others] = names.filter((one) => one !== shorten(one) && dice.startsWith(shorten(one)));
  if (others.length > 0) refuse('Several saved rolls start like that. Type the whole name.');
  return name === undefined ? dice : name + dice.slice(shorten(name).length);
}

/** The ledger tells the bot's key nothing of a sheet. */
function explain(error: unknown): never {
  if (error instanceof LedgerProblem && error.code === 'unknown-stat')
    refuse(
      'That names a stat which I cannot find. I can use those that /sheet shows for the character who rolls.',
    );
  throw withOptionNames(error, { line: 'dice' });
}

export const roll: SlashCommand = {
  name: 'roll',
  description: 'Roll dice, or one of your saved rolls',
  options: [
    {
      ...textOption('dice', 'Dice such as 1d20+5, or a saved roll, which adv, dis or a bonus may follow'),
      required: true,
      autocomplete: true,
      max_length: MAX_DICE_LENGTH,
    },
    VISIBILITY_OPTION,
    characterOption('Who rolls, if you play more than one'),
    textOption('label', 'What the roll is for'),
  ],
  async run(request) {
    const player = await Player.load(request);
    const { dice = '', character, label } = request.options;
    const named = character === undefined ? undefined : namedCharacter(player, character);
    // Only the ledger can tell a saved roll from dice, since the bot does not know the names of secret ones.
    const line = restoreName(dice, namesOfRolls(player, request));
    // With the character in the command, a correction of the dice keeps who rolled them.
    const only = player.own.length === 1 ? player.own.find(({ kind }) => kind === 'pc') : undefined;
    const input = { line, character: (named ?? only)?.id, label, visibility: visibilityIn(request) };
    const entry = await player.send('dice.roll', input).catch(explain);
    const rolled = named ? `Rolled for ${named.label}` : 'Rolled';
    return player.unlessQuiet(answerWith(entry, `${rolled}. Only the GM sees the result.`));
  },
  async suggest(request, option) {
    const player = await Player.load(request);
    if (option === 'character') return suggestCharacters(player.controlled);
    return namesOfRolls(player, request).map((name) => ({ name, value: name }));
  },
};
