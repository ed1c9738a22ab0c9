import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/index.js';
import { counted, isolate, listed } from '../wording.js';

type Picture = Pick<Schemas['TrumpCard'], 'subject' | 'place'>;

const DEEDS: Readonly<Record<Schemas['TrumpContest']['action'], string>> = {
  'force-contact': 'force contact on',
  deepen: 'deepen the contact with',
  lower: 'draw back from',
  dominate: 'dominate',
  escape: 'escape',
  attack: 'crush the mind of',
  jam: 'jam the Trump of',
};

export const pictured = ({ nameOf }: Table, { subject, place }: Picture): string =>
  place === null ? nameOf(subject) : isolate(place);

export const contactText = (table: Table, contact: Schemas['TrumpContact']): string =>
  `${table.nameOf(contact.caller)} to ${pictured(table, contact)}`;

export const deedOf = ({ action }: Schemas['TrumpContest']): string => `tries to ${DEEDS[action]}`;

export const contestText = ({ nameOf }: Table, contest: Schemas['TrumpContest']): string =>
  `${nameOf(contest.attacker)} ${deedOf(contest)} ${nameOf(contest.defender)}`;

export const coveredBy = ({ nameOf }: Table, { characters, places }: Schemas['TrumpBarrier']): string =>
  listed([...characters.map(nameOf), ...places.map(isolate)]);

/** What a deepening, a lowering or an escape aims for. */
export const aimOf = ({ to, levels }: Schemas['TrumpContest']): string | null =>
  levels === null ? to && `To ${to} contact` : `By ${counted(levels, 'level')}`;

/** Seconds of game time, rounded up to the minute, as "2 days and 3 hours". */
export function durationText(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  const units = {
    day: Math.floor(minutes / 1440),
    hour: Math.floor(minutes / 60) % 24,
    minute: minutes % 60,
  };
  return listed(Object.entries(units).flatMap(([unit, count]) => (count > 0 ? counted(count, unit) : [])));
}
