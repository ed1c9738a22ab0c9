import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';
import { listed } from '../wording.js';

/** Names those who were invited with one of a member's extra keys, or with any of them, and whose links end with it. */
export function LockedOut({ holder, keyId }: { holder: string; keyId?: string }) {
  const { api, members } = useTable();
  const { value: ending = [] } = useRead(
    async () => (keyId ? [keyId] : (await api.all(`/members/${holder}/keys`)).map(({ id }) => id)),
    [holder, keyId],
  );
  const names = members
    .filter(({ madeWith }) => ending.some((id) => id === madeWith))
    .map(({ name }) => isolate(name));
  return names.length > 0 ? <p>{listed(names)} will need a new link.</p> : null;
}
