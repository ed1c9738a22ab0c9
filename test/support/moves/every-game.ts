import { rulebook } from '../../../apps/api/src/rulebook.js';
import type { Moves } from './moves.js';

/** The moves of every campaign and of each rule set on the server. A rule set without a file here is an error. */
export async function movesOfEveryGame(): Promise<Moves[]> {
  const games = [];
  for (const name of ['table', ...rulebook.games.map((game) => game.name), 'things']) {
    const moves = (await import(`./${name}.js`))[`${name}Moves`];
    if (!moves) throw new Error(`test/support/moves/${name}.ts must export ${name}Moves.`);
    games.push(moves);
  }
  return games;
}
