import { Refusal } from '@ledger/rulebook';
import type { LedgerTable } from './ledger-table.js';
import { type Chance, type Move, type Moves, seededChance } from './moves/moves.js';

const numbersIn = (input: object) => Object.keys(input).filter((field) => typeof input[field] === 'number');

/** A slip put right: a number that is a little off, or a field as it was in another use of the same command. */
function retyped({ command }, entries, chance: Chance) {
  const numbers = numbersIn(command.input);
  if (numbers.length > 0 && chance.odds(0.6)) {
    const field = chance.pick(numbers);
    return { [field]: command.input[field] + chance.pick([-5, -2, -1, 1, 3, 10]) };
  }
  const { input } = chance.pick(entries.filter((one) => one.command.name === command.name)).command;
  const fields = Object.keys({ ...command.input, ...input });
  const differing = fields.filter(
    (field) => JSON.stringify(input[field]) !== JSON.stringify(command.input[field]),
  );
  const field = chance.pick(differing.length > 0 ? differing : ['amount']);
  return { [field]: input[field] ?? null };
}

/** Corrects or voids some play, or undoes a correction. Most slips are in a number. */
function correction(entries, chance: Chance): Move {
  const recent = entries.slice(-chance.pick([10, 40, 400]));
  const isCorrection = ({ command }) => command.name === 'ledger.correct';
  if (chance.odds(0.2) && recent.some(isCorrection)) {
    const { seq } = chance.pick(recent.filter(isCorrection));
    return { by: 'gm', command: 'ledger.undo', input: { entry: seq, cascade: chance.odds(0.5) } };
  }
  const played = recent.filter(({ command }) => !command.name.startsWith('ledger.'));
  const numbered = played.filter(({ command }) => numbersIn(command.input).length > 0);
  const target = chance.pick([chance.odds(0.6) ? numbered : played, recent].find((some) => some.length > 0));
  const how = chance.odds(0.3) ? { void: true } : { input: retyped(target, entries, chance) };
  return { by: 'gm', command: 'ledger.correct', input: { entry: target.seq, ...how } };
}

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
    ['ledger.disclose', { entry: seq, to: seq % 3 > 0 ? undefined : ['ben'] }],
    ['ledger.star', { entry: seq, starred: seq % 4 > 0 }],
    [
      'ledger.redact',
      {
        entry:
          recent.findLast(({ command }) => /^(note|handout)\.(add|create|amend)|say$/.test(command.name))
            ?.seq ?? seq,
      },
    ],
  ] as const);
  return { by: 'gm', command, input };
}

/**
 * Plays some rule sets at random on a real ledger, with undos of every kind, redos, corrections, disclosures, stars
 * and redactions mixed
 * in. It calls `afterEach` with the state and the entry of an accepted command, and `onRefusal` for another. Gives every entry that it made.
 */
export async function playAtRandom(
  table: LedgerTable,
  games: Moves[],
  { seed, steps, timeTravelOdds = 0.12, correctionOdds = 0.05, afterEach = undefined, onRefusal = undefined },
) {
  const chance = seededChance(seed);
  const entries = [];
  for (const { by, command, input } of games.flatMap(({ setup }) => setup))
    entries.push(await table.send(by, command, input));
  const afterSetup = entries.at(-1).seq;
  let { state } = await table.read();
  for (let step = 0; step < steps; step++) {
    let move: Move;
    if (chance.odds(timeTravelOdds)) move = timeTravel(entries, afterSetup, chance);
    else if (timeTravelOdds > 0 && chance.odds(correctionOdds)) move = correction(entries, chance);
    else move = chance.pick(games).next(state, chance);
    try {
      entries.push(await table.send(move.by, move.command, move.input));
    } catch (error) {
      if (!(error instanceof Refusal))
        throw new Error(`Seed ${seed}, step ${step}: ${JSON.stringify(move)}`, { cause: error });
      await onRefusal?.(error, move);
      continue;
    }
    ({ state } = await table.read());
    await afterEach?.(state, entries.at(-1), chance);
  }
  return entries;
}
