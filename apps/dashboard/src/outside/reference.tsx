import { CharacterName } from '../components/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { nameIn } from './shapes.js';
import { readCurrent, readItem, versionOf } from './use-view.js';

interface Props {
  /** `characters`, `members` or a collection's path. */
  to: string;
  id: string;
}

/** The name of whatever an id stands for. */
export function Reference({ to, id }: Props) {
  const { memberName } = useTable();
  if (to === 'characters') return <CharacterName id={id} />;
  return to === 'members' ? <>{memberName(id)}</> : <ItemName key={`${to}/${id}`} to={to} id={id} />;
}

function ItemName({ to, id }: Props) {
  const table = useTable();
  const { at, revision } = table;
  const { value: current } = useRead(() => readCurrent(table, to), [versionOf(table)]);
  const item = current?.find((one) => one.id === id);
  const isFinished = current !== undefined && !item;
  const { value: finished } = useRead(
    async () => (isFinished ? readItem(table, to, id) : undefined),
    [isFinished, useDebounced([revision, at].join())],
  );
  return <bdi>{current ? (nameIn(item ?? finished ?? {}) ?? id) : '…'}</bdi>;
}
