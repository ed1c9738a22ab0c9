// Run beside the installed package, with a link that its demo printed.
import assert from 'node:assert/strict';
import { LedgerClient } from 'campaign-ledger/client';

const link = new URL(process.argv[2]);
const campaign = new LedgerClient({ url: link.origin, key: link.hash.slice('#key='.length) }).campaign();

const { head } = await campaign.get('/');
const entry = await campaign.send('dice.roll', { formula: '3d1+2' });
assert.equal(entry.events[0].data.total, 5);

for await (const heard of campaign.stream({ after: head.seq })) {
  assert.deepEqual(heard, entry);
  break;
}
assert.equal((await campaign.get('/verification')).sound, true);
console.log('The client rolled a die.');
