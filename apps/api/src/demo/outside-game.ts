import { gameOf, Refusal, type RuleSet } from '@ledger/rulebook';
import { type DemoCampaign, playerOf, playersOf } from './demo-campaign.js';

const CHARACTERS = ['Wren', 'Tobias'];

/** The first word of each command and event that a game adds to. */
const followedBy = ({ definitions }: RuleSet) =>
  definitions
    .flatMap((one) => {
      if (one.defines === 'policy') return one.follows.map(({ type }) => type);
      return one.defines === 'reaction' ? one.to : one.defines === 'listener' ? one.type : [];
    })
    .map(gameOf);

/** A table that is ready to try a game from `--rules`, with any other that it is a house rule for. */
export const outsideGameDemo = (game: RuleSet, games: readonly RuleSet[]): DemoCampaign => ({
  id: game.name,
  name: game.title,
  rulesets: games.map(({ name }) => name).filter((name) => [game.name, ...followedBy(game)].includes(name)),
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
