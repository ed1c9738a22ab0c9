import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/index.js';
import { durationText } from './wording.js';

const DAY = 86_400;

export type UsableCard = Pick<Schemas['TrumpCard'], 'id' | 'kind' | 'subject' | 'place' | 'holder'> & {
  /** Absent for a card that is only remembered. */
  readonly inHand?: Schemas['TrumpCard'];
  readonly memory: NonNullable<Schemas['TrumpSheet']['memory']>[number] | undefined;
};

/** The cards that a character holds, and those that they have by heart. */
export function deckOf({ trump, character }: Table, holder: string): UsableCard[] {
  const memories = character(holder)?.trump?.memory ?? [];
  const memoryOf = (id: string) => memories.find(({ card }) => card === id);
  const held = trump?.cards.filter((card) => card.holder === holder) ?? [];
  return [
    ...held.map((card) => ({ ...card, inHand: card, memory: memoryOf(card.id) })),
    ...memories
      .filter(({ card }) => !held.some(({ id }) => id === card))
      .map((memory) => ({ ...memory, id: memory.card, holder, memory })),
  ];
}

/** How long until a game time, in whole days if it is a day or more. */
export function timeUntil({ campaign }: Table, time: number): string {
  const left = time - campaign.clock.elapsed;
  return durationText(left < DAY ? left : left - (left % DAY));
}

export const lifeOf = (table: Table, { inHand }: UsableCard): string =>
  inHand?.faded ? 'faded' : `fades in ${timeUntil(table, inHand?.fadesAt ?? 0)}`;
