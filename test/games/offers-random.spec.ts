import { isDeepStrictEqual } from 'node:util';
import { fieldsOf, Refusal, schemaOf, SecretRefusal } from '@ledger/rulebook';
import { movesOfEveryGame } from '@test/moves/every-game';
import { type Chance, PLAYERS, seededChance } from '@test/moves/moves';
import { RulesTable } from '@ledger/testing';
import { rulebook } from '../../apps/api/src/rulebook.js';

const STEPS = Number(process.env.OFFER_STEPS ?? 150);
const SEED = Number(process.env.OFFER_SEED ?? 1);

async function tableFor(game: string) {
  const moves = (await movesOfEveryGame())[1 + rulebook.games.findIndex(({ name }) => name === game)];
  const table = new RulesTable([...rulebook.games], { seed: SEED, settings: { tableDice: 'all' } });
  for (const { by, command, input } of moves.setup) table.send(by, command, input);
  return { table, moves, chance: seededChance(SEED) };
}

function refusalOfSending(table: RulesTable, { by, command, input }) {
  try {
    table.send(by, command, input);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const told = (refusal?: Refusal) => refusal && `${refusal.code}: ${refusal.message}`;

const inWords = (offer) => JSON.stringify(offer, (_, part) => (part instanceof Refusal ? told(part) : part));

const viewsOf = (table: RulesTable, by: string) => ({ ...table.everything(by), feed: [], awaited: [] });

/** Fills in a command as a program with no knowledge of the game would: with open choices, small numbers and any word. */
async function filledIn(table: RulesTable, by: string, command: string, chance: Chance) {
  const { properties, required = [] } = schemaOf(rulebook.commands.get(command).input);
  const input = {};
  const start = await table.offer(by, command, input, { partial: true });
  if (start.status === 'refused') return undefined;
  for (const field of start.fields.filter((name) => required.includes(name) || chance.odds(0.3))) {
    const { type, minimum } = properties[field];
    const { choices } = await table.offer(by, command, input, { choices: [field], declared: true });
    const [{ applies, candidates }] = choices;
    const open = candidates?.filter(({ refusal }) => !refusal).map(({ value }) => value);
    const typed = { integer: [Math.max(minimum, chance.int(1, 3))], string: [`w${chance.int(1, 999)}`] };
    const isTyped = !open || (open.length === 0 && properties[field]['x-choices'] === 'open');
    const values = (isTyped ? typed[type] : open) ?? [];
    if (applies && values.length > 0)
      input[field] = type === 'array' ? [chance.pick(values)] : chance.pick(values);
  }
  return input;
}

describe.each(rulebook.games.map(({ name }) => name))('the offers of %s', (game) => {
  it('foretell each answer, and withhold no move that is accepted', async () => {
    const { table, moves, chance } = await tableFor(game);
    const withheld = new Set();
    const outcomes = new Set();
    for (let step = 0; step < STEPS; step++) {
      const move = moves.next(table.state, chance);
      const { by, command } = move;
      const input = JSON.parse(JSON.stringify(move.input));
      const offer = await table.offer(by, command, input);
      outcomes.add(offer.status);
      if (offer.status === 'allowed') {
        const fields = fieldsOf(rulebook.commands.get(command).input);
        const start = {};
        const { properties } = schemaOf(rulebook.commands.get(command).input);
        const declared = step % 2 === 0;
        // A player may send a GM's flag as false, which is the same as leaving it out.
        const isGiven = (name) => name in input && (input[name] !== false || offer.fields.includes(name));
        for (const field of [...fields.keys()].filter(isGiven)) {
          const { status, refusal, choices } = await table.offer(by, command, start, {
            choices: [field],
            declared,
          });
          const [{ applies, candidates = [] }] = choices;
          const closed = candidates.find(
            ({ value, refusal }) => refusal && [input[field]].flat().includes(value),
          );
          const mustList = declared && choices[0].candidates && properties[field]['x-choices'] !== 'open';
          const isLeftOut =
            mustList &&
            typeof input[field] === 'string' &&
            !candidates.some(({ value }) => value === input[field]);
          if (status === 'refused' || !applies || closed || isLeftOut)
            withheld.add(
              `${command} ${JSON.stringify(input)} at ${field}: ${told(closed?.refusal ?? refusal)}`,
            );
          start[field] = input[field];
        }
      }
      const refusal = refusalOfSending(table, move);
      if (!(refusal instanceof SecretRefusal))
        expect([move, told(offer.refusal)]).toEqual([move, told(refusal)]);
    }
    expect([...withheld]).toEqual([]);
    expect(outcomes).toContain('allowed');
  });

  it('stay the same for a member when something happens that is sealed from them', async () => {
    const { table, moves, chance } = await tableFor(game);
    const commands = [...rulebook.commands.values()].filter(
      (one) => one.game?.name === game && !one.removedBy,
    );
    const betrayed = new Set();
    const compared = new Set();
    for (let step = 0; step < STEPS; step++) {
      const before = table.copy();
      const move = moves.next(table.state, chance);
      if (refusalOfSending(table, move) || compared.has(move.command)) continue;
      const outsiders = ['gm', ...PLAYERS].filter((by) =>
        table.history.slice(before.history.length).every(({ event }) => !table.sees(by, event.audience)),
      );
      if (outsiders.length === 0) continue;
      const by = chance.pick(outsiders);
      // Some secrets have a public side, as a count of sealed bids has.
      if (!isDeepStrictEqual(viewsOf(before, by), viewsOf(table, by))) continue;
      compared.add(move.command);
      expect([move, table.awaited(by)]).toEqual([move, before.awaited(by)]);
      const likely = Array.from({ length: 30 }, () => moves.next(before.state, chance)).filter(
        (one) => by === 'gm' || one.by === by,
      );
      const intents = [
        ...likely.map(({ command, input }) => [command, input, {}]),
        ...likely
          .slice(0, 5)
          .map(({ command, input }) => [command, input, { choices: Object.keys(input), declared: true }]),
        ...commands.map(({ name, input }) => [
          name,
          {},
          { choices: [...fieldsOf(input).keys()].slice(0, 1) },
        ]),
      ];
      for (const intent of intents) {
        const [was, is] = [await before.offer(by, ...intent), await table.offer(by, ...intent)];
        if (inWords(was) !== inWords(is))
          betrayed.add(`${move.command}, to ${by}, by ${inWords(was)} and ${inWords(is)}`);
      }
    }
    expect([...betrayed]).toEqual([]);
    expect(compared.size).toBeGreaterThan(0);
  });

  it('are enough to play by, and what they allow is refused only for a secret', async () => {
    const commands = [...rulebook.commands.values()].filter(
      (one) => one.game?.name === game && !one.removedBy,
    );
    const played = new Set();
    for (const leadIn of [10, 40, 70]) {
      // Moves that know the game bring the table to the middle of things first.
      const { table, moves, chance } = await tableFor(game);
      for (let step = 0; step < leadIn; step++) refusalOfSending(table, moves.next(table.state, chance));
      for (let step = 0; step < STEPS; step++) {
        const { name: command, sender } = chance.pick(commands);
        const by = sender.role === 'gm' ? 'gm' : chance.pick(['gm', ...PLAYERS]);
        const input = await filledIn(table, by, command, chance);
        if (!input || (await table.offer(by, command, input)).status !== 'allowed') continue;
        const refusal = refusalOfSending(table, { by, command, input });
        if (!(refusal instanceof SecretRefusal))
          expect([command, input, told(refusal)]).toEqual([command, input, undefined]);
        played.add(command);
      }
    }
    expect(played.size).toBeGreaterThan(commands.length / 2);
  });
});
