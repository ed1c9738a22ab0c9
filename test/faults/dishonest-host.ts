import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { commandDigest, entryHash, eventDigest } from '@ledger/witness';
import { runProgram, Server } from '@test/server';
import { Database } from '@test/sqlite';
import type { Table } from '@test/table';

/** One campaign's records in the SQLite file of a halted server, as its host can change them. */
class StoredCampaign {
  private readonly stream: number;

  constructor(
    private readonly db: Database,
    id: string,
  ) {
    const listed = `SELECT data ->> 'stream' FROM events WHERE type = 'campaign.listed' AND data ->> 'id' = ?`;
    this.stream = db.prepare(`SELECT id FROM streams WHERE name = (${listed})`).get(id).id;
  }

  /** Changes an entry of one event. With `rehash`, its hash is made to fit. */
  edit(seq: number, change: (data, entry) => void, { rehash = false } = {}) {
    const place = `stream = ${this.stream} AND revision = ${seq - 1}`;
    const record = this.db.prepare(`SELECT type, data, metadata FROM events WHERE ${place}`).get();
    const [data, metadata] = [JSON.parse(record.data), JSON.parse(record.metadata)];
    const { entry, format } = metadata;
    change(data, entry);
    const digest = eventDigest({ ...metadata, seq, type: record.type, data });
    if (rehash) entry.hash = entryHash({ ...entry, format, seq }, commandDigest(entry.command), [digest]);
    this.db
      .prepare(`UPDATE events SET data = ?, metadata = ? WHERE ${place}`)
      .run(JSON.stringify(data), JSON.stringify(metadata));
  }

  /** Runs a statement on one event's record. */
  run(statement: string, seq: number) {
    this.db.exec(`${statement} WHERE stream = ${this.stream} AND revision = ${seq - 1}`);
  }

  cutAfter(seq: number) {
    this.db.exec(`DELETE FROM events WHERE stream = ${this.stream} AND revision >= ${seq}`);
  }
}

const anotherFace = (roll) => {
  roll.total = (roll.total % 20) + 1;
  roll.faces = [roll.total];
};

interface Cheat {
  /** What the witness is to find, and the words that say so. */
  kind: string;
  words: string;
  /** What `verify` is to make of the evidence. */
  proof: string;
  /** Play that the witness has not seen. */
  before?: (table: Table) => Promise<unknown>;
  inStore: (campaign: StoredCampaign) => void;
  after?: (table: Table) => Promise<unknown>;
}

/** Each is done to a campaign from `playedTable`. */
export const CHEATS: Record<string, Cheat> = {
  'an edited event': {
    kind: 'edit',
    words: 'Entry 7 has been edited.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.edit(7, (note) => (note.text = 'The door was trapped')),
  },
  'a rollback': {
    kind: 'rollback',
    words: 'The history had reached entry 9, and now it ends at entry 7.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.cutAfter(7),
  },
  'a longer rewrite with fresh hashes': {
    kind: 'rewrite',
    words: 'The history up to entry 9 is not the one that was seen before.',
    proof: 'The key vouched for two histories: entry 9',
    inStore: (campaign) => campaign.cutAfter(7),
    async after({ gm }) {
      for (let rolls = 0; rolls < 4; rolls++) await gm.send('dice.roll', { formula: '1d20' });
    },
  },
  'a changed face': {
    kind: 'edit',
    words: 'Entry 8 has been edited.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.edit(8, anotherFace),
  },
  'an edit that leaves an entry malformed': {
    kind: 'edit',
    words: 'Entry 8 has been edited.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.edit(8, (_, entry) => (entry.at = '2020-01-01')),
  },
  'a deleted middle event': {
    kind: 'edit',
    words: 'The server can no longer read the history at entry 7.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.run('DELETE FROM events', 7),
  },
  'an edited hash, which the next entry no longer follows': {
    kind: 'edit',
    words: 'The server can no longer read the history at entry 8.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.edit(7, (_, entry) => (entry.hash = 'f'.repeat(64))),
  },
  'an edit that the server reads and then fails to show': {
    kind: 'edit',
    words: 'The server can no longer read the history at entry 7.',
    proof: 'and also signed that the campaign has no such entry',
    inStore: (campaign) => campaign.run(`UPDATE events SET data = 'null'`, 7),
  },
  'a changed face with a fresh hash, before anyone saw it': {
    kind: 'dice',
    words: 'The dice or cards of entry 10 do not check out.',
    proof: 'entry 10, in which event 10 is not what the dice or cards gave',
    before: ({ gm }) => gm.send('dice.roll', { formula: '1d20' }),
    inStore: (campaign) => campaign.edit(10, anotherFace, { rehash: true }),
  },
};

/** Entry 7 is a note, 8 is Ana's roll, and 9 is the GM's secret roll. */
export async function playedTable(server: Server) {
  const table = await server.table();
  await table.gm.send('note.add', { text: 'The door was safe' });
  await table.ana.send('dice.roll', { formula: '1d20' });
  expect((await table.gm.send('dice.roll', { formula: '1d20', visibility: 'private' })).seq).toBe(9);
  return table;
}

/** Halts the server, makes each change to its table's records, and starts the server again. */
export async function changeStore(server: Server, changes: [Table, Cheat['inStore']][]) {
  await server.halt();
  const db = new Database(server.store, { lockWaitMs: 5000 });
  db.exec('DROP TRIGGER IF EXISTS events_refuse_update; DROP TRIGGER IF EXISTS events_refuse_delete');
  for (const [table, change] of changes) change(new StoredCampaign(db, table.id));
  db.close();
  await server.restart({ keepCaches: false });
}

/** Does each of the named cheats to its table. */
export async function cheat(server: Server, tables: Record<string, Table>) {
  const cheats = Object.entries(tables).map(([name, table]) => ({ ...CHEATS[name], table }));
  for (const { before, table } of cheats) await before?.(table);
  await changeStore(
    server,
    cheats.map(({ table, inStore }) => [table, inStore]),
  );
  for (const { after, table } of cheats) await after?.(table);
}

/**
 * Starts a second server on a copy of the store, so with the same key and links. Whoever the host sends there is shown
 * another history from here on.
 */
export async function splitTable(server: Server, folder: string): Promise<Server> {
  const store = join(folder, `${randomUUID()}.db`);
  expect((await runProgram(['backup', store, '--store', server.store])).code).toBe(0);
  return Server.start({ store });
}

/** An undo, a redo, a disclosure and a fork, none of which changes the history. Gives the key of the fork's GM. */
export async function playHonestly({ gm, ben }: Table): Promise<string> {
  await gm.send('ledger.undo', { entry: 8 });
  await gm.send('ledger.redo');
  await gm.send('ledger.disclose', { entry: 9 });
  await ben.send('dice.roll', { formula: '2d6', visibility: 'blind' });
  return (await gm.ok('POST', '/forks', { at: 8 })).key;
}
