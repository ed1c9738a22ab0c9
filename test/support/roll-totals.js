// A read model in plain JavaScript for `--rules`. Its title is that of one of the page's own tabs.
import { diceRolled, isEventOf, projection, z } from 'campaign-ledger/rules';

const byFormula = projection({
  path: 'by-formula',
  summary: 'How often each formula was rolled',
  shape: z.strictObject({ formula: z.string(), rolls: z.int() }),
  sums: ['rolls'],
  rows: (event) => (isEventOf(diceRolled, event) ? [{ formula: event.data.formula, rolls: 1 }] : []),
});

export default { name: 'roll-totals', title: 'Table', definitions: [byFormula] };
