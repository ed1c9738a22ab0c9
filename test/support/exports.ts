import { exportLedger, openExport, verifyExport } from '@ledger/ledger';
import { rulebook } from '../../apps/api/src/rulebook.js';
import type { LedgerTable } from './ledger-table.js';

export async function exportOf(table: LedgerTable, by = 'admin') {
  let text = '';
  for await (const chunk of await exportLedger(await table.read(by))) text += chunk;
  return text;
}

/** An export's header and entries. */
export const linesIn = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const textOf = (lines: object[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export async function* bytesOf(text: string | Buffer) {
  yield Buffer.from(text);
}

export async function verified(text: string, rules = rulebook) {
  return (await verifyExport(await openExport(bytesOf(text)), rules)).report;
}

/** The same JSON as a tool such as `jq -S` writes it. */
export function withSortedKeys(value) {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}
