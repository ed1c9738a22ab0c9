import type { Schemas } from '@ledger/client';
import type { Table } from '../ledger/table.js';

export type UsableCard = Pick<Schemas['TrumpCard'], 'id' | 'kind' | 'subject' | 'place' | 'holder'> & {
  /** Absent for a card that is only remembered. */
  readonly inHand?: Schemas['TrumpCard'];
  readonly memory: 'learning' | 'known' | undefined;
};

/** The cards that a character holds, and those that they have by heart. */
export function deckOf({ trump, character }: Table, holder: string): UsableCard[] {
  const memories = character(holder)?.trump?.memory ?? [];
  const memoryOf = (id: string) => {
    const memory = memories.find(({ card }) => card === id);
    return memory && (memory.ready ? ('known' as const) : ('learning' as const));
  };
  const held = trump?.cards.filter((card) => card.holder === holder) ?? [];
  return [
    ...held.map((card) => ({ ...card, inHand: card, memory: memoryOf(card.id) })),
    ...memories
      .filter(({ card }) => !held.some(({ id }) => id === card))
      .map(({ card: id, kind, subject, place }) => ({
        id,
        kind,
        subject,
        place,
        holder,
        memory: memoryOf(id),
      })),
  ];
}
