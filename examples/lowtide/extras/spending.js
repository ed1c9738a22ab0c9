import { CharacterId, definitionsIn, isEventOf, projection, xpSpent, z } from 'campaign-ledger/rules';

const purchases = projection({
  path: 'purchases',
  summary: 'What experience was spent on',
  shape: z.strictObject({ character: CharacterId, amount: z.int(), reason: z.string().nullable() }),
  rows: (event) => (isEventOf(xpSpent, event) ? [event.data] : []),
});

export default { name: 'spending', title: 'Spending', definitions: definitionsIn({ purchases }) };
