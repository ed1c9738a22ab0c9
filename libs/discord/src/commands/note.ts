import { refuse } from '../answer.js';
import { Player } from '../ledger/player.js';
import { characterOption, namedCharacter, suggestCharacters } from './characters.js';
import { answerWith } from './entry-answer.js';
import { type SlashCommand, textOption, VISIBILITY_OPTION, visibilityIn } from './slash-command.js';

export const note: SlashCommand = {
  name: 'note',
  description: 'Write in the ledger, or speak as a character',
  options: [
    { ...textOption('text', 'What to write'), required: true },
    VISIBILITY_OPTION,
    characterOption('The character who says it'),
  ],
  async run(request) {
    const { text = '', character } = request.options;
    const player = await Player.load(request);
    const speaker = character === undefined ? undefined : namedCharacter(player, character);
    const visibility = visibilityIn(request);
    if (!visibility && /^\s*[/!／！]\p{L}+\s/u.test(text))
      refuse('A note takes no chat prefix, and this one would be public. Choose its visibility.');
    const entry = await player.send('note.add', { text, character: speaker?.id, visibility });
    const noted = speaker ? `Noted as ${speaker.label}'s words` : 'Noted';
    const readers = visibility === 'blind' ? 'the GM alone' : 'you and the GM';
    return player.unlessQuiet(answerWith(entry, `${noted}, for ${readers}.`));
  },
  suggest: async (request) => suggestCharacters((await Player.load(request)).controlled),
};
