import type { Audience } from '@ledger/rulebook';
import type { Entry, Outline } from '../format/entry.js';
import { countWhile } from '../log/count-while.js';

/** A command's name, and the audience of each of its events. */
type Pattern = readonly [string, readonly Audience[]];

/** The outline of every entry so far. Entries share a few patterns, so each costs two numbers. */
export class Outlines {
  private readonly seqs: number[] = [];
  private readonly patterns: Pattern[] = [];
  private readonly distinct = new Map<string, Pattern>();

  add({ seq, command, events }: Entry): void {
    const own: Pattern = [command.name, events.map(({ audience }) => audience)];
    const key = JSON.stringify(own);
    const pattern = this.distinct.get(key) ?? own;
    this.distinct.set(key, pattern);
    this.seqs.push(seq);
    this.patterns.push(pattern);
  }

  at(seq: number): Outline | undefined {
    const index = countWhile(this.seqs, (one) => one < seq);
    const pattern = this.seqs[index] === seq && this.patterns[index];
    if (!pattern) return undefined;
    const [name, audiences] = pattern;
    const first = seq - audiences.length + 1;
    return {
      seq,
      command: { name },
      events: audiences.map((audience, place) => ({ seq: first + place, audience })),
    };
  }
}
