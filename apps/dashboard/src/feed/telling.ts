import type { Entry, Event } from '@ledger/client';
import { openEvents } from '../ledger/entries.js';

/** These go with the story and are not it, so they are told last and quietly. */
export const isAside = ({ type }: Event): boolean =>
  ['trump.action-taken', 'ledger.disclosed'].includes(type);

/** The events worth a line. Padding is there only to be counted by those who cannot read it. */
export const toldEvents = (entry: Entry): Event[] =>
  openEvents(entry)
    .filter(({ type }) => type !== 'ledger.blank')
    .sort((one, other) => Number(isAside(one)) - Number(isAside(other)));

/** The events that have been shown to everyone. A disclosure is newer than what it shows, so the feed holds it. */
export function disclosedIn(entries: readonly Entry[]): Set<number> {
  const shown = (event: Event) =>
    event.type === 'ledger.disclosed' && typeof event.data.to === 'string' ? event.data.events : [];
  return new Set(entries.flatMap(openEvents).flatMap(shown));
}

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
