import { Refusal, type RuleSet } from '@ledger/rulebook';
import { type DemoCampaign, playerOf, playersOf } from './demo-campaign.js';

const CHARACTERS = ['Wren', 'Tobias'];

/** A table that is ready to try a game from `--rules`. */
export const outsideGameDemo = ({ name, title }: RuleSet): DemoCampaign => ({
  id: name,
  name: title,
  rulesets: [name],
  players: playersOf(...CHARACTERS),
  async play(table) {
    try {
      for (const character of CHARACTERS)
        await table.send('gm', 'character.create', {
          name: character,
          player: playerOf(character),
          hitPoints: 10,
        });
      await table.send('gm', 'session.start');
    } catch (error) {
      // The game may have rules of its own for these, and its GM then sets the table.
      if (!(error instanceof Refusal)) throw error;
    }
  },
});
