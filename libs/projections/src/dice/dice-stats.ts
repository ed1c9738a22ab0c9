import type { Sides } from '@ledger/dice';
import { paced, type Reader, spanOfSession, Tally, type TallyFilter } from '@ledger/ledger';
import { CharacterId, type Data, Id } from '@ledger/rulebook';
import { z } from 'zod';
import { fairnessPValue } from './chi-square.js';
import { asRoll } from './rolls.js';

const DieStats = z
  .strictObject({
    sides: z.union([z.int(), z.literal('F')]),
    count: z.int().describe('Faces rolled, dropped and rerolled ones too'),
    average: z.number(),
    expected: z.number().describe('The average of a fair die'),
    faces: z
      .record(z.string(), z.int())
      .describe('How often each face came up; one that never did is left out'),
    pValue: z
      .number()
      .nullable()
      .describe(
        'The chance that a fair die falls at least this unevenly, by a chi-square test; null below five expected rolls a face',
      ),
  })
  .meta({ id: 'DieStats' });

const tallied = { rolls: z.int(), dice: z.array(DieStats) };

export const DiceStats = z
  .strictObject({
    ...tallied,
    characters: z.array(z.strictObject({ character: CharacterId, ...tallied })),
    members: z
      .array(z.strictObject({ member: Id, ...tallied }))
      .describe('The rolls that each member made for no character'),
    truncated: z
      .literal(true)
      .optional()
      .describe(
        'There if there were too many different dice or faces to list. Some dice are then left out, or have no `faces`',
      ),
  })
  .meta({ id: 'DiceStats' });

export interface FaceRow {
  readonly character: string;
  readonly member: string;
  readonly source: string;
  readonly sides: Sides;
  readonly face: number;
  readonly count: number;
}

/** Stands for the sides in the row that counts the rolls themselves. */
export const ROLLS = 0;

/** How often each roller has rolled each face. */
export const dice = new Tally<FaceRow>({
  name: 'dice',
  version: 2,
  by: ['character', 'member', 'source', 'sides', 'face'],
  sums: ['count'],
  rows(event, entry) {
    const roll = asRoll(event, entry);
    if (!roll) return [];
    const { character, member, source } = roll;
    return [{ sides: ROLLS, face: 0 }, ...roll.faces].map((face) => ({
      character,
      member,
      source,
      ...face,
      count: 1,
    }));
  },
});

/** The d120 is the largest die that is made. */
export const MOST_SIDES_OF_A_REAL_DIE = 120;

/** How many more dice and faces one answer may list. */
class Room {
  ranOut = false;

  constructor(private readonly left: { dice: number; faces: number }) {}

  take(what: 'dice' | 'faces'): boolean {
    const fits = this.left[what]-- > 0;
    this.ranOut ||= !fits;
    return fits;
  }
}

interface DieCounts {
  count: number;
  sum: number;
  /** Given up for good once a face finds no room, since counts of only some faces would mislead. */
  faces: Map<number, number> | undefined;
}

/** The rolls of the whole table, or of one roller. */
class Counts {
  private rolls = 0;
  private readonly bySides = new Map<Sides, DieCounts>();

  /** Real dice have room of their own, so that rolls of `1000d1000000` cannot crowd them out. */
  constructor(
    private readonly forRealDice: Room,
    private readonly forOtherDice: Room,
  ) {}

  show() {
    const shown = [...this.bySides].map(([sides, { count, sum, faces }]) => {
      const expected = sides === 'F' ? 0 : (sides + 1) / 2;
      const pValue = faces ? fairnessPValue([...faces.values()], sides === 'F' ? 3 : sides) : null;
      return { sides, count, average: sum / count, expected, faces: Object.fromEntries(faces ?? []), pValue };
    });
    return { rolls: this.rolls, dice: shown.sort((a, b) => a.expected - b.expected) };
  }

  add({ sides, face, count }: FaceRow): void {
    if (sides === ROLLS) return void (this.rolls += count);
    const room = sides === 'F' || sides <= MOST_SIDES_OF_A_REAL_DIE ? this.forRealDice : this.forOtherDice;
    if (!this.bySides.has(sides) && room.take('dice'))
      this.bySides.set(sides, { count: 0, sum: 0, faces: new Map() });
    const die = this.bySides.get(sides);
    if (!die) return;
    die.count += count;
    die.sum += face * count;
    if (die.faces?.has(face) === false && !room.take('faces')) die.faces = undefined;
    die.faces?.set(face, (die.faces.get(face) ?? 0) + count);
  }
}

export interface RollFilter {
  readonly session?: number | undefined;
  readonly character?: string | undefined;
  readonly source?: string | undefined;
  /** Count undone rolls too. */
  readonly undone?: boolean | undefined;
}

async function count(rows: AsyncIterable<FaceRow>): Promise<Data<typeof DiceStats>> {
  const otherDice = new Room({ dice: 1000, faces: 10_000 });
  const rollersRealDice = new Room({ dice: 20_000, faces: 100_000 });
  // Members have room of their own, so that their rolls take none from the table's or the characters'.
  const membersDice = new Room({ dice: 1000, faces: 10_000 });
  // There are only so many real dice, so the table's own counts of them are always whole.
  const all = new Counts(new Room({ dice: Infinity, faces: Infinity }), otherDice);
  const [byCharacter, byMember] = [new Map<string, Counts>(), new Map<string, Counts>()];
  for await (const row of rows) {
    all.add(row);
    const [rollers, id, room] = row.character
      ? [byCharacter, row.character, otherDice]
      : [byMember, row.member, membersDice];
    if (id === '') continue;
    const own = rollers.get(id) ?? new Counts(rollersRealDice, room);
    rollers.set(id, own);
    own.add(row);
  }
  const byId = (rollers: Map<string, Counts>) => [...rollers].sort(([a], [b]) => (a < b ? -1 : 1));
  const characters = [];
  for await (const [character, own] of paced(byId(byCharacter)))
    characters.push({ character, ...own.show() });
  const members = byId(byMember).map(([member, own]) => ({ member, ...own.show() }));
  const truncated = otherDice.ranOut || rollersRealDice.ranOut || membersDice.ranOut;
  return { ...all.show(), characters, members, ...(truncated && { truncated }) };
}

/** Imported rolls count only when they are asked for, and belong to no session. */
export function tallyFilter(reader: Reader, filter: RollFilter): TallyFilter {
  const { session, character = null, source = null } = filter;
  const span = session === undefined ? undefined : spanOfSession(reader, session);
  const isImported = source === 'imported';
  const where = `coalesce(source = ?, source != 'imported') AND coalesce(character = ?, true)`;
  return {
    where: isImported && span ? `${where} AND false` : where,
    parameters: [source, character],
    span,
    // An undone import is no roll taken back, and counting it would double a log that was sent again.
    undone: filter.undone && !isImported,
  };
}

/** Of the rolls that the viewer sees. */
export async function diceStats(reader: Reader, filter: RollFilter): Promise<Data<typeof DiceStats>> {
  const wanted = tallyFilter(reader, filter);
  const totals = await dice.totals(reader, wanted);
  const stats = totals && (await count(paced(totals)));
  // Where there is not room for all, the dice that were rolled first keep theirs. Totals do not say which those are.
  return stats && !stats.truncated ? stats : count(dice.rows(reader, wanted));
}
