import { type Character, type CommandInput, LedgerProblem } from '@ledger/client';
import { refuse } from '../answer.js';
import { Player } from '../ledger/player.js';
import { characterOption, findCharacter, namedCharacter, suggestCharacters } from './characters.js';
import { answerWith } from './entry-answer.js';
import { findSavedRoll, savedRollNames } from './saved-rolls.js';
import {
  type Request,
  type SlashCommand,
  textOption,
  VISIBILITY_OPTION,
  visibilityIn,
} from './slash-command.js';

const MAX_DICE_LENGTH = 500;

/** Whose saved rolls can be meant. */
const rollers = (player: Player, { options: { character } }: Request): Character[] =>
  character === undefined ? player.own : [namedCharacter(player, character)];

function readDice(player: Player, request: Request): CommandInput<'dice.roll'> {
  const { dice = '', character } = request.options;
  const saved = findSavedRoll(rollers(player, request), dice);
  if (saved)
    return { character: saved.character.id, saved: saved.name, formula: saved.addition || undefined };
  return { character: findCharacter(player, character)?.id, formula: dice };
}

/** The ledger takes a name that the bot did not know for a formula, and tells the bot's key nothing of a sheet. */
function explain(error: unknown, { saved, formula = '' }: CommandInput<'dice.roll'>): never {
  if (!(error instanceof LedgerProblem)) throw error;
  if (error.code === 'unknown-stat')
    refuse(
      'That names a stat which I cannot find. I can use those that /sheet shows for the character who rolls.',
    );
  if (error.code === 'invalid-input' && saved === undefined && /^\p{L}{3}/u.test(formula))
    refuse(
      `${error.message} Nor is it a saved roll that /sheet shows. Roll a secret one from the campaign's page.`,
    );
  throw error;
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
    const input = {
      ...readDice(player, request),
      label: request.options.label,
      visibility: visibilityIn(request),
    };
    const entry = await player.send('dice.roll', input).catch((error: unknown) => explain(error, input));
    return answerWith(entry, 'Rolled. Only the GM sees the result.');
  },
  async suggest(request, option) {
    const player = await Player.load(request);
    if (option === 'character') return suggestCharacters(player.controlled);
    const names = new Set(rollers(player, request).flatMap(savedRollNames));
    return [...names].map((name) => ({ name, value: name }));
  },
};
