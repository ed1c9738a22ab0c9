import { useEffect, useMemo, useState } from 'preact/hooks';
import { forgetSeat, keepSeat } from '../door/keyring.js';
import { Porch } from '../door/porch.js';
import { ActionsProvider } from '../forms/actions.js';
import { clientFor, isProblem } from '../ledger/server.js';
import { Sitting, type TableState } from '../ledger/sitting.js';
import { TableContext, tableOf } from '../ledger/table.js';
import { Refused } from '../parts/panel.js';
import { Room } from './room.js';

const NO_SUCH_KEY =
  'That key opens nothing here. It may have been replaced or revoked: ask your GM for a new link.';

/** What a key is made of. Anything else could not even be sent as a header. */
const KEY = /^[ -~]+$/;

interface Props {
  memberKey: string;
  onMove: (key: string | undefined, why?: string) => void;
  onAdmin: () => void;
}

/** Finds out what a key opens, and keeps its table on the page. */
export function Seating({ memberKey, onMove, onAdmin }: Props) {
  const [seated, setSeated] = useState<{ sitting: Sitting; state: TableState }>();
  const [trouble, setTrouble] = useState<unknown>();
  const [tries, setTries] = useState(0);

  useEffect(() => {
    const gone = new AbortController();
    const turnAway = () => {
      forgetSeat(memberKey);
      onMove(undefined, NO_SUCH_KEY);
    };
    const fail = (error: unknown) => {
      if (gone.signal.aborted) return;
      if (isProblem(error, 401)) turnAway();
      else setTrouble(error);
    };
    async function sit() {
      const client = clientFor(memberKey);
      const [first] = await client.listCampaigns();
      if (!first || !memberKey.startsWith(`${first.id}.`)) {
        onAdmin();
        return;
      }
      const sitting = await Sitting.begin(client.campaign(first.id), fail);
      if (gone.signal.aborted) {
        sitting.leave();
        return;
      }
      gone.signal.onabort = () => sitting.leave();
      const { name, you } = sitting.state.campaign;
      keepSeat({ key: memberKey, campaign: name, member: you.name });
      sitting.onChange = (state) => setSeated({ sitting, state });
      sitting.onChange(sitting.state);
    }
    setTrouble(undefined);
    if (KEY.test(memberKey)) sit().catch(fail);
    else turnAway();
    return () => gone.abort();
  }, [tries]);

  const table = useMemo(() => seated && tableOf(seated.sitting, seated.state), [seated]);
  if (trouble !== undefined) {
    return (
      <Porch>
        <Refused error={trouble} />
        <button class="primary" onClick={() => setTries(tries + 1)}>
          Try again
        </button>
        <button onClick={() => onMove(undefined)}>Use another key</button>
      </Porch>
    );
  }
  if (!table) {
    return (
      <Porch>
        <p class="loading" role="status">
          Opening the ledger…
        </p>
      </Porch>
    );
  }
  return (
    <TableContext.Provider value={table}>
      <ActionsProvider>
        <Room memberKey={memberKey} onMove={onMove} />
      </ActionsProvider>
    </TableContext.Provider>
  );
}
