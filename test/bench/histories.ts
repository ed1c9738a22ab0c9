import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { exportLedger } from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import { LedgerTable } from '@test/ledger-table';
import { donnerjackMoves } from '@test/moves/donnerjack';
import { ethnisMoves } from '@test/moves/ethnis';
import { seededChance } from '@test/moves/moves';
import { tableMoves } from '@test/moves/table';
import { trumpMoves } from '@test/moves/trump';

/** Two moves in five are rolls, hit points and the like, and one in five comes from each rule set. */
const MIX = [tableMoves, tableMoves, trumpMoves, donnerjackMoves, ethnisMoves];
const ODDS = { undoLatest: 0.015, undoEarlier: 0.003, redo: 0.002 };

/** Plays one long campaign, and gives an export of it at each size. Exports already in the folder are used again. */
export async function historiesOf(sizes: number[], folder: string, progress: (text: string) => void) {
  const files = sizes.map((size) => join(folder, `${size}.jsonl`));
  if (files.every((file) => existsSync(file))) return files;
  mkdirSync(folder, { recursive: true });

  const table = await LedgerTable.create();
  const { aggregate } = await table.campaign();
  const chance = seededChance(1);
  for (const { by, command, input } of [...new Set(MIX)].flatMap(({ setup }) => setup))
    await table.send(by, command, input);
  const afterSetup = aggregate.head.seq;
  const recent = [];

  function nextMove() {
    const gms = (command, input = {}) => ({ by: 'gm', command, input });
    if (recent.length === 20 && chance.odds(ODDS.undoLatest))
      return gms('ledger.undo', { entry: recent.at(-1) });
    if (recent.length === 20 && chance.odds(ODDS.undoEarlier))
      return gms('ledger.undo', { entry: chance.pick(recent), cascade: true });
    if (aggregate.head.seq > afterSetup && chance.odds(ODDS.redo)) return gms('ledger.redo');
    return chance.pick(MIX).next(aggregate.head.state, chance);
  }

  for (const [index, size] of sizes.entries()) {
    for (let moves = 1; aggregate.head.seq < size; moves++) {
      const { by, command, input } = nextMove();
      try {
        if (recent.push((await table.send(by, command, input)).seq) > 20) recent.shift();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      if (moves % 5000 === 0) progress(`playing event ${aggregate.head.seq}`);
    }
    await pipeline(await exportLedger(await table.read('admin')), createWriteStream(`${files[index]}.part`));
    renameSync(`${files[index]}.part`, files[index]);
  }
  await table.close();
  return files;
}
