import type { Sides } from '@ledger/dice';
import { type Reader, Tally } from '@ledger/ledger';
import { CharacterId, type Data, Id } from '@ledger/rulebook';
import { findCharacter } from '@ledger/table';
import { z } from 'zod';
import { asRoll, type Roll } from './rolls.js';

const MOST_ROLLERS = { counted: 5000, listed: 100 };

const tallied = {
  rolls: z.int(),
  d20s: z.int().describe('Faces of d20s, dropped and rerolled ones too'),
  average: z.number().nullable().describe("Of those faces; a fair d20's is 10.5"),
  twenties: z.int(),
  ones: z.int(),
  dice: z.int().describe('Faces of dice of every size'),
  luck: z
    .number()
    .nullable()
    .describe("How far the sum of all those faces lies above fair dice's, in standard deviations"),
};

export const Luck = z
  .strictObject({
    rollers: z
      .array(
        z.strictObject({
          name: z.string(),
          member: Id.optional().describe('A player, with the rolls of the characters that they play'),
          character: CharacterId.optional().describe('A character that no member plays'),
          ...tallied,
          years: z.array(z.strictObject({ year: z.int(), ...tallied })).describe('In UTC, oldest first'),
        }),
      )
      .describe(
        `The ${MOST_ROLLERS.listed} who rolled most. One with only a name is a speaker of a chat log`,
      ),
    truncated: z.literal(true).optional().describe('There if more rolled than are listed'),
  })
  .meta({ id: 'Luck' });

interface LuckRow extends Omit<Roll, 'faces'> {
  /** 0 in the row that counts the rolls themselves. */
  readonly sides: Sides;
  readonly count: number;
  /** The sum of the faces. */
  readonly total: number;
  readonly twenties: number;
  readonly ones: number;
}

/** What each roller's dice of each size have added up to, year by year. */
export const luck = new Tally<LuckRow>({
  name: 'luck',
  version: 2,
  by: ['speaker', 'character', 'member', 'source', 'year', 'sides'],
  sums: ['count', 'total', 'twenties', 'ones'],
  rows(event, entry) {
    const roll = asRoll(event, entry);
    if (!roll) return [];
    const { speaker, character, member, source, year } = roll;
    return [{ sides: 0, face: 0 }, ...roll.faces].map(({ sides, face }) => ({
      speaker,
      character,
      member,
      source,
      year,
      sides,
      count: 1,
      total: face,
      twenties: Number(face === 20),
      ones: Number(face === 1),
    }));
  },
});

type Sums = Record<'count' | 'total' | 'twenties' | 'ones', number>;

const NOTHING: Sums = { count: 0, total: 0, twenties: 0, ones: 0 };

/** One roller's rolls, of one year or of all. */
class Rolls {
  private readonly bySides = new Map<Sides, Sums>();

  add(row: LuckRow): void {
    const { count, total, twenties, ones } = this.bySides.get(row.sides) ?? NOTHING;
    this.bySides.set(row.sides, {
      count: count + row.count,
      total: total + row.total,
      twenties: twenties + row.twenties,
      ones: ones + row.ones,
    });
  }

  show() {
    let [dice, deviations] = [0, 0];
    // A fixed order gives the same rounding, whichever order the rows came in.
    for (const [sides, { count, total }] of [...this.bySides].sort()) {
      const [faces, mean] = sides === 'F' ? [3, 0] : [sides, (sides + 1) / 2];
      if (faces < 2) continue;
      dice += count;
      deviations += (total - count * mean) / Math.sqrt((faces ** 2 - 1) / 12);
    }
    const { count: d20s, total, twenties, ones } = this.bySides.get(20) ?? NOTHING;
    const average = d20s > 0 ? total / d20s : null;
    const rolls = this.bySides.get(0)?.count ?? 0;
    return {
      rolls,
      d20s,
      twenties,
      ones,
      dice,
      average,
      luck: dice > 0 ? deviations / Math.sqrt(dice) : null,
    };
  }
}

/** The rolls that the viewer sees, imported or made here, by who rolled them and in which year. */
export async function luckStats(reader: Reader, source?: string): Promise<Data<typeof Luck>> {
  const { state, rulebook } = reader;
  const names = rulebook.namesIn(state);
  function roller({ character, speaker, ...row }: LuckRow) {
    const member = character ? findCharacter(state, character)?.player : row.member;
    if (member) return { name: names.member(member), member };
    if (character) return { name: names.character(character), character };
    return speaker ? { name: speaker } : undefined;
  }
  const rows = luck.sum(reader, { where: 'coalesce(source = ?, true)', parameters: [source ?? null] });
  const rollers = new Map<string, { who: { name: string }; all: Rolls; years: Map<number, Rolls> }>();
  for await (const row of rows) {
    const who = roller(row);
    const key = JSON.stringify(who);
    if (who && !rollers.has(key) && rollers.size < MOST_ROLLERS.counted)
      rollers.set(key, { who, all: new Rolls(), years: new Map() });
    const own = rollers.get(key);
    own?.all.add(row);
    if (own && row.year > 0)
      own.years
        .set(row.year, own.years.get(row.year) ?? new Rolls())
        .get(row.year)
        ?.add(row);
  }
  const listed = [...rollers]
    .map(([key, { who, all, years }]) => ({ key, who, all: all.show(), years }))
    .sort((a, b) => b.all.rolls - a.all.rolls || (a.key < b.key ? -1 : 1))
    .slice(0, MOST_ROLLERS.listed);
  return {
    rollers: listed.map(({ who, all, years }) => ({
      ...who,
      ...all,
      years: [...years].sort(([a], [b]) => a - b).map(([year, rolls]) => ({ year, ...rolls.show() })),
    })),
    ...(rollers.size > listed.length && { truncated: true as const }),
  };
}
