import { Dialog, Empty } from '../components/index.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';

/** Lets the GM choose whose view of the table to see. */
export function ViewAsDialog() {
  const { members, you, viewAs } = useTable();
  const others = members.filter(({ id, revoked }) => id !== you.id && !revoked);
  return (
    <Dialog title="View the table as…">
      <p>See which secrets someone knows. They are not told, and what is sealed from you stays sealed.</p>
      {others.length === 0 && <Empty>Nobody else is at the table yet.</Empty>}
      <div class="buttons">
        {others.map(({ id, name }) => (
          <button key={id} onClick={() => viewAs(id)}>
            {isolate(name)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
