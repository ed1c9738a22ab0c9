import { type Audience, gmAndMember, IdMap, idMapSlice, type Named } from '@ledger/rulebook';

/** One wording of a handout. The words stay in their events, where a redaction can erase them. */
export interface Edition {
  /** The event that began it. */
  readonly seq: number;
  readonly titleAt: number;
  readonly textAt: number;
}

export interface Showing {
  readonly audience: Audience;
  /** Left out for everyone. */
  readonly to?: readonly string[] | undefined;
  /** The first edition that they got, counting from 1. */
  readonly edition: number;
}

export interface Handout extends Named {
  readonly author: string;
  readonly editions: readonly Edition[];
  readonly showings: readonly Showing[];
}

export const handouts = idMapSlice('table.handouts', IdMap.empty({ alias: ({ alias }: Handout) => alias }));

/** Who has every edition, from the first. */
export const authorsAudience = ({ author }: Pick<Handout, 'author'>): Audience => gmAndMember(author);

export const readersOf = (handout: Handout): Audience[] => [
  authorsAudience(handout),
  ...handout.showings.map(({ audience }) => audience),
];
