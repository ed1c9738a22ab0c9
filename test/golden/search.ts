import { campaign, fieldsOf, readInput, Refusal } from '@ledger/rulebook';
import type { LedgerTable } from '@test/ledger-table';
import { type Chance, type Move, type Moves, seededChance } from '@test/moves/moves';
import { rulebook } from '../../apps/api/src/rulebook.js';

/** How far to look ahead, and how many moves to try in all at each depth. */
const DEPTHS = [1, 3, 8, 24, 80];
const MOVES_TRIED = 300;
const MAX_ROUNDS = 300;

/** Tries moves on the rules alone. Gives them if they come to a wanted command or type of event. */
function rehearse({ state, seq, seeds }, game: Moves, depth: number, wanted: Set<string>, chance: Chance) {
  const moves: Move[] = [];
  for (let step = 0; step < depth; step++) {
    const move = game.next(state, chance);
    const command = rulebook.commands.get(move.command);
    const entropy = fieldsOf(command.input).has('entropy') ? String(chance.int(1, 9999)) : undefined;
    try {
      const input = readInput(command.input, JSON.parse(JSON.stringify({ ...move.input, entropy })));
      const situation = { state, sender: campaign.of(state).members[move.by], seq: seq + 1, seeds };
      const outcome = rulebook.decide(command, rulebook.withIds(command, input, situation), situation);
      moves.push({ ...move, input });
      if (wanted.has(move.command) || outcome.events.some(({ type }) => wanted.has(type))) return moves;
      [state, seq] = [outcome.state, seq + outcome.events.length];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return undefined;
}

function shortWayTo(wanted: Set<string>, head, game: Moves, chance: Chance) {
  for (const depth of DEPTHS) {
    const tries = Math.max(MOVES_TRIED / depth, 40);
    for (let tried = 0; tried < tries; tried++) {
      const moves = rehearse(head, game, depth, wanted, chance);
      if (moves) return moves;
    }
  }
  return undefined;
}

/**
 * Plays only moves that lead to a command or a type of event not yet used, which keeps the ledger small. It takes those
 * that it uses out of `unused`. A rehearsal knows only the next seeds, so it may turn out otherwise and need another round.
 */
export async function playTowards(unused: Set<string>, table: LedgerTable, game: Moves) {
  const chance = seededChance((await table.campaign()).aggregate.head.seq);
  for (let round = 0; round < MAX_ROUNDS && unused.size > 0; round++) {
    const moves = shortWayTo(unused, (await table.campaign()).aggregate.head, game, chance);
    if (!moves) return;
    try {
      for (const { by, command, input } of moves) {
        const { events } = await table.send(by, command, input);
        for (const name of [command, ...events.map(({ type }) => type)]) unused.delete(name);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
