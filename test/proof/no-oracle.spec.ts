import { hashSeed } from '@ledger/dice';
import { anyPlayer, command, DrawingInput, readInput, Refusal, refuse } from '@ledger/rulebook';
import { exportOf, linesIn } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { sheetsMoves } from '@test/moves/sheets';
import { playAtRandom } from '@test/random-play';
import { rulebook } from '../../apps/api/src/rulebook.js';

let table: LedgerTable;
beforeEach(async () => void (table = await LedgerTable.create()));
afterEach(() => table.close());

const head = async () => (await table.campaign()).aggregate.head;

it('never uses a seed twice, whatever is undone, redone or restarted', async () => {
  for (const between of [['undo'], ['undo', 'redo'], ['undo', 'restart'], []]) {
    for (const visibility of ['public', 'private']) {
      await table.send('ana', 'dice.roll', { formula: '1d20', visibility });
      for (const step of between) {
        if (step === 'restart') await table.restart({ cleanly: false });
        else expect(await table.send('gm', `ledger.${step}`)).toMatchObject({ seeds: {}, commitments: {} });
      }
    }
  }
  const [, ...entries] = linesIn(await exportOf(table));
  const used = [];
  let committed = {};
  for (const { seeds, commitments } of entries) {
    for (const kind of Object.keys(seeds)) expect(hashSeed(seeds[kind])).toBe(committed[kind]);
    committed = { ...committed, ...commitments };
    used.push(...Object.values(seeds));
  }
  // Eight rolls. After each of the two restarts one seed is spent for the next roll, and after the second the other too.
  expect([used.length, new Set(used).size]).toEqual([11, 11]);
});

it('treats a rule that refuses after its draw as broken, and tells nothing of the face', async () => {
  const peek = command({
    name: 'peek',
    summary: 'Refuse with the face',
    input: DrawingInput,
    sender: anyPlayer,
    decide: (_, play) => refuse('low', `You would roll ${play.dice('roll', '1d20').roll().total}.`),
  });
  const before = await head();
  const order = { command: peek, input: {}, credential: table.credentialOf('ana') };
  const error = await (await table.campaign()).submit(order).catch((thrown) => thrown);
  expect(error).not.toBeInstanceOf(Refusal);
  expect(error.message).toBe('peek refused after its first draw.');
  expect(await head()).toEqual(before);
});

it("accepts or refuses every rule set's commands alike under any seeds", async () => {
  const games = [...(await movesOfEveryGame()), sheetsMoves];
  const answers = new Set();
  await playAtRandom(table, games, {
    seed: 3,
    steps: 400,
    afterEach(state, { seq }, chance) {
      const move = chance.pick(games).next(state, chance);
      const sent = rulebook.commands.get(move.command);
      const sender = { id: move.by, role: move.by === 'gm' ? 'gm' : 'player' };
      const answerUnder = (digit: string) => {
        try {
          const seeds = { open: digit.repeat(64), hidden: `${digit}f`.repeat(32) };
          const typed = readInput(sent.input, JSON.parse(JSON.stringify(move.input)));
          const situation = { state, sender, seq: seq + 1, seeds };
          rulebook.decide(sent, rulebook.withIds(sent, typed, situation), situation);
          return 'accepted';
        } catch (error) {
          if (error instanceof Refusal) return error.message;
          throw error;
        }
      };
      const [first, ...others] = [...'123456'].map(answerUnder);
      expect(others).toEqual(others.map(() => first));
      answers.add(first === 'accepted');
    },
  });
  expect(answers.size).toBe(2);
});
