import { Refusal } from '@ledger/rulebook';
import type { LedgerTable } from './ledger-table.js';
import { type Chance, type Move, type Moves, seededChance } from './moves/moves.js';

function timeTravel(
  entries: { seq: number; command: { name: string } }[],
  afterSetup: number,
  chance: Chance,
): Move {
  const recent = entries.filter(({ seq }) => seq > afterSetup).slice(-chance.pick([3, 10, 200]));
  const { seq } = chance.pick(recent.length > 0 ? recent : [{ seq: afterSetup + 1 }]);
  const [command, input] = chance.pick([
    ['ledger.undo', { entry: recent.at(-1)?.seq ?? seq }],
    ['ledger.undo', { entry: seq }],
    ['ledger.undo', { entry: seq, cascade: true }],
    ['ledger.undo', { after: recent.at(-chance.int(1, 4))?.seq ?? seq }],
    ['ledger.redo', {}],
    ['ledger.redo', {}],
    ['ledger.disclose', { entry: seq }],
    ['ledger.redact', { entry: recent.findLast(({ command }) => command.name === 'note.add')?.seq ?? seq }],
  ] as const);
  return { by: 'gm', command, input };
}

/**
 * Plays some rule sets at random on a real ledger, with undos of every kind, redos, disclosures and redactions mixed in. After
 * each accepted command it calls `afterEach` with the state and the entry. Gives every entry that it made.
 */
export async function playAtRandom(
  table: LedgerTable,
  games: Moves[],
  { seed, steps, timeTravelOdds = 0.12, afterEach = undefined },
) {
  const chance = seededChance(seed);
  const entries = [];
  for (const { by, command, input } of games.flatMap(({ setup }) => setup))
    entries.push(await table.send(by, command, input));
  const afterSetup = entries.at(-1).seq;
  let { state } = await table.read();
  for (let step = 0; step < steps; step++) {
    const move = chance.odds(timeTravelOdds)
      ? timeTravel(entries, afterSetup, chance)
      : chance.pick(games).next(state, chance);
    try {
      entries.push(await table.send(move.by, move.command, move.input));
    } catch (error) {
      if (error instanceof Refusal) continue;
      throw new Error(`Seed ${seed}, step ${step}: ${JSON.stringify(move)}`, { cause: error });
    }
    ({ state } = await table.read());
    await afterEach?.(state, entries.at(-1), chance);
  }
  return entries;
}
