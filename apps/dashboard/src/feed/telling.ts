import type { Entry, Event } from '@ledger/client';
import { openEvents } from '../ledger/entries.js';

/** The events worth a line. Padding is there only to be counted by those who cannot read it. */
export const toldEvents = (entry: Entry): Event[] =>
  openEvents(entry).filter(({ type }) => type !== 'ledger.blank');

/** An entry in one line. */
export function gist(entry: Entry): string {
  return (
    toldEvents(entry)
      .map(({ text }) => text.replace(/\.$/, ''))
      .join('. ') || 'Something happens in secret'
  );
}

const OUTSIDE_UNDO = /^(ledger\.(undone|redone)|member\.|session\.|campaign\.(created|forked|imported))/;

/** Whether undo could reach it, as far as the viewer can tell. */
export function isLivePlay(entry: Entry): boolean {
  const isDisclosure = 'name' in entry.command && entry.command.name === 'ledger.disclose';
  return !entry.undone && !isDisclosure && !openEvents(entry).some(({ type }) => OUTSIDE_UNDO.test(type));
}
