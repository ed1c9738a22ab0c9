import type { Table } from '../ledger/table.js';

/** Calls to answer and contests to defend. */
export function trumpWaits({ trump, answersFor }: Table): number {
  const called =
    trump?.contacts.filter(({ level }) => level === 'ringing').map(({ subject }) => subject) ?? [];
  const attacked = trump?.contests.map(({ defender }) => defender) ?? [];
  return [...called, ...attacked].filter(answersFor).length;
}
