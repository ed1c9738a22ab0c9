import { verifyStored } from '@ledger/ledger';
import { openStore } from '@ledger/store';
import { exportOf } from '@test/exports';
import { faultIn } from '../proof/second-verifier.js';
import { playEveryCommand } from './every-command.js';

it("can record this release's golden campaign, which uses every command and every type of event", async () => {
  const table = await playEveryCommand(await openStore(':memory:'));
  expect(await verifyStored(await table.read('admin'))).toMatchObject({ sound: true, unchecked: 0 });
  expect(faultIn(await exportOf(table))).toBeUndefined();
  await table.close();
});
