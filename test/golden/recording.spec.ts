import { verifyStored } from '@ledger/ledger';
import { openStore } from '@ledger/store';
import { exportOf, linesIn } from '@test/exports';
import { faultIn } from '../proof/second-verifier.js';
import { playEveryCommand } from './every-command.js';

it("can record this release's golden campaign, which uses every command and every type of event", async () => {
  const table = await playEveryCommand(await openStore(':memory:'));
  expect(await verifyStored(await table.read('admin'))).toMatchObject({ sound: true, unchecked: 0 });
  expect(faultIn(await exportOf(table))).toBeUndefined();
  // An outside game is kept from folding the events that hold words, which it knows by this mark.
  const withWords = linesIn(await exportOf(table))
    .slice(1)
    .flatMap(({ command, events }) =>
      events.filter(({ data }) => command.input.redactable?.some((field) => field in data)),
    );
  const marked = [...table.ledger.rulebook.events.values()].filter(({ redactable }) => redactable);
  expect(marked.map(({ type }) => type)).toEqual(expect.arrayContaining(withWords.map(({ type }) => type)));
  await table.close();
});
