import { cardsDrawn, diceRolled, isEventOf, type Keyed, Refusal, without } from '@ledger/rulebook';
import type { RulesTable } from './rules-table.js';
import { describeEntry, failedAt, playIn, type TableEntry } from './table-entry.js';

const OTHER_SEEDS = 100;

/** Every die of an entry on its lowest face, and on its highest, which seeds would seldom give. */
function extremeFaces({ events }: TableEntry): Keyed<readonly number[]>[] {
  const rolls = events.flatMap((event) => (isEventOf(diceRolled, event) ? event.data : []));
  const faceOf = (sides: number | 'F', isHigh: boolean) => {
    const [low, high] = sides === 'F' ? [-1, 1] : [1, sides];
    return isHigh ? high : low;
  };
  return [false, true].map((isHigh) =>
    Object.fromEntries(
      rolls.map(({ purpose, dice }) => [purpose, dice.map(({ sides }) => faceOf(sides, isHigh))]),
    ),
  );
}

function tryOut(table: RulesTable, entry: TableEntry, dice: string, play: (copy: RulesTable) => void): void {
  try {
    play(table.before(entry));
  } catch (error) {
    // A refusal that comes after a draw is no longer a Refusal when it gets here.
    if (!(error instanceof Refusal)) throw failedAt(`With ${dice}, ${describeEntry(entry)} fails`, error);
  }
}

/**
 * Checks that no fall of the dice or cards makes a command refuse or throw. Its sender could otherwise try again until
 * they liked the roll. It decides each entry that drew again: with other seeds, and with the lowest and highest faces.
 */
export function checkRefusalsComeFirst(table: RulesTable): void {
  for (const entry of playIn(table)) {
    const { by, command, events } = entry;
    if (!events.some(({ type }) => type === diceRolled.type || type === cardsDrawn.type)) continue;
    const input = without({ ...entry.input }, 'rolled');
    for (const rolled of extremeFaces(entry)) {
      tryOut(table, entry, `the faces ${JSON.stringify(rolled)}`, (copy) =>
        copy.send('gm', command, { ...input, rolled }),
      );
    }
    for (let seed = 1; seed <= OTHER_SEEDS; seed++)
      tryOut(table, entry, `the seed ${seed}`, (copy) =>
        Object.assign(copy, { seed }).send(by, command, input),
      );
  }
}
