import { listItems } from '@ledger/ledger';
import { ADMIN, campaign, readInput, Refusal, type State } from '@ledger/rulebook';
import { LedgerTable } from '@test/ledger-table';
import { movesOfEveryGame } from '@test/moves/every-game';
import { playAtRandom } from '@test/random-play';
import { sample } from '@test/sweeps';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { leftOut, storedEntries } from './naive-fold.js';

/** For a longer hunt: `SEEDS=7,8,9 npx jest corrections-random`. */
const SEEDS = (process.env.SEEDS ?? '1,2,3,4').split(',').map(Number);
const STEPS = 1200;

jest.setTimeout(300_000);

const drawsIn = (events) => events.map(({ data }) => data).filter(({ source }) => source === 'server');

/** Types a command with an entry's dice: by the entry's seeds, or by hand if those would give the new formula others. */
function typeAgain(entry, typed, state: State) {
  const command = rulebook.commands.get(entry.command.name);
  const situation = {
    state,
    sender: campaign.of(state).members[entry.command.by] ?? ADMIN,
    seq: entry.events[0].seq,
    seeds: { open: '0'.repeat(64), hidden: '0'.repeat(64), ...entry.seeds },
  };
  const decide = (input: object) => rulebook.decide(command, readInput(command.input, input), situation);
  const bySeeds = decide(typed);
  const drawn = drawsIn(entry.events);
  const wanted = drawsIn(bySeeds.events).map(({ purpose, faces }) => {
    const [first] = drawn.splice(
      drawn.findIndex((one) => one.purpose === purpose),
      1,
    );
    return { purpose, faces: first.faces, isSame: String(faces) === String(first.faces) };
  });
  if (wanted.every(({ isSame }) => isSame)) return bySeeds.state;
  const rolled = Object.fromEntries(wanted.map(({ purpose, faces }) => [purpose, faces]));
  // A player may not enter every die, and a command does the same to the sheets whoever sends it.
  situation.sender = campaign.of(state).members.gm;
  return decide({ ...typed, rolled: { ...rolled, ...typed.rolled } }).state;
}

/**
 * The oracle: a campaign in which only the right things were typed. It reads what the GM said in each correction, and
 * nothing of what the server restated. It throws if the rules refuse any of it.
 */
function typedRight(entries): State {
  const out = leftOut(entries);
  const live = entries.filter(({ seq }) => !out.has(seq));
  const corrections = live.filter(({ command }) => command.name === 'ledger.correct');
  let state = {};
  for (const entry of live) {
    const { name, input } = entry.command;
    const { permanent, redactable } = rulebook.commands.get(name);
    if (permanent || redactable || name === 'ledger.correct') {
      state = entry.events.reduce((folded, event) => rulebook.evolve(folded, event), state);
      continue;
    }
    const own = corrections.filter(({ command }) => command.input.entry === entry.seq);
    const typed = Object.assign({}, input, ...own.map(({ command }) => command.input.input));
    try {
      state = typeAgain(entry, typed, state);
    } catch (cause) {
      throw new Error(`Entry ${entry.seq}, ${name} ${JSON.stringify(typed)}, cannot be typed: ${cause}`, {
        cause,
      });
    }
  }
  return state;
}

const sheets = rulebook.views.get('characters');

/** A hidden NPC whom the table has been shown stays known, which no retyping could undo. */
const withoutKnown = (sheet) => ({ ...sheet, known: undefined });

function sheetsIn(state: State) {
  const context = rulebook.viewContext(state, ADMIN, () => true);
  return sheets.current(state).map((character) => withoutKnown(sheets.show(character, context)));
}

it.each(sample(SEEDS))(
  'leaves every sheet as if the right things had been typed with the same dice (seed %i)',
  async (seed) => {
    const table = await LedgerTable.create();
    const met = { input: 0, void: 0, knockOn: 0, reversed: 0, blocked: 0 };
    await playAtRandom(table, await movesOfEveryGame(), {
      seed,
      steps: STEPS,
      timeTravelOdds: 0.05,
      correctionOdds: 0.25,
      async afterEach(_, { command: { name, input }, events }) {
        if (!/^ledger\.(undo|redo|correct)/.test(name)) return;
        const restated = events.flatMap(({ type, data }) => (type === 'ledger.restated' ? data.entries : []));
        if (name === 'ledger.correct') met[input.void ? 'void' : 'input']++;
        if (name === 'ledger.correct' && restated.some(({ entry }) => entry !== input.entry)) met.knockOn++;
        if (name !== 'ledger.correct' && restated.length > 0) met.reversed++;
        const { items } = await listItems(await table.read('admin'), sheets, { limit: 200 });
        expect(items.map(withoutKnown)).toEqual(sheetsIn(typedRight(await storedEntries(table))));
      },
      async onRefusal(refusal: Refusal, { command, input }) {
        if (refusal.code !== 'blocked' || command !== 'ledger.correct') return;
        met.blocked++;
        const { blockers } = refusal.particulars;
        const entries = await storedEntries(table);
        const later = entries
          .map(({ seq }) => seq)
          .filter((seq) => seq > input.entry && !leftOut(entries).has(seq));
        expect(later).toEqual(expect.arrayContaining([...blockers]));
        expect(refusal.message).toMatch(new RegExp(`^Entr(y|ies) ${blockers[0]}\\b`));
      },
    });
    await table.close();
    for (const [what, times] of Object.entries(met)) expect([what, times > 2]).toEqual([what, true]);
  },
);
