import { forkLedger } from '@ledger/ledger';
import { findCharacter } from '@ledger/table';
import { exportOf, linesIn, textOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { entryHash } from '../proof/second-verifier.js';

let table: LedgerTable;
const award = (amount: number) => table.send('gm', 'character.award-xp', { character: 'corwin', amount });
const xp = async () => findCharacter((await table.read()).state, 'corwin').xp;

async function awardOften(times: number) {
  for (let left = times; left > 0; left -= 1000)
    await Promise.all(Array.from({ length: Math.min(left, 1000) }, () => award(1)));
}

beforeAll(async () => {
  table = await LedgerTable.create();
  await table.send('gm', 'character.create', { name: 'Corwin' });
  await table.send('gm', 'note.add', { text: 'Long ago', visibility: 'blind' }); // 9
  // Enough before the reach of undo for a verifier to have forgotten the beginning.
  await awardOften(2990); // 10 to 2999
  await award(100_000); // 3000
  await award(200_000); // 3001
  await awardOften(9999); // 3002 to 13000
});
afterAll(() => table.close());

it('undoes the 10,000th entry back, and refuses the one before it', async () => {
  for (const [command, input] of [
    ['ledger.undo', { entry: 3000 }],
    ['ledger.undo', { after: 2999 }],
    ['ledger.correct', { entry: 3000, void: true }],
  ] as const)
    await expect(table.send('gm', command, input)).rejects.toMatchObject({
      code: 'too-far-back',
      message: 'Undo, redo and corrections reach back 10000 entries. To go further, fork the campaign.',
    });
  await table.send('gm', 'ledger.undo', { entry: 3001 });
  expect(await xp()).toBe(112_989);
});

it('refuses the redo, now that the undo has put that entry out of reach, and forks there', async () => {
  await expect(table.send('gm', 'ledger.redo')).rejects.toMatchObject({ code: 'too-far-back' });
  const { id } = await forkLedger(table.ledger, await table.read('gm', 3001), {});
  expect(findCharacter((await table.ledger.find(id)).aggregate.head.state, 'corwin').xp).toBe(302_990);
});

it('verifies the deepest undo, and a star on the oldest secret and its disclosure', async () => {
  await table.send('gm', 'ledger.star', { entry: 9 });
  await table.send('gm', 'ledger.disclose', { entry: 9 });
  const whole = await exportOf(table);
  expect(await verified(whole)).toMatchObject({ fault: null, head: { seq: 13_003 }, unchecked: 0 });

  const lines = linesIn(whole);
  const last = lines.at(-1);
  last.events[0].data.events.push(8);
  lines[0].head.hash = last.hash = entryHash(last);
  expect((await verified(textOf(lines))).fault).toMatchObject({ entry: 13_003, check: 'rules' });
});
