import { encodeAudience, type ProjectedRow, type Projection, type Reader, select } from '@ledger/ledger';
import { fingerprintRoll, isRollFromLog, type Tool } from '@ledger/table';

/** A roll that came from another tool's chat log. */
export interface LoggedRoll extends ProjectedRow {
  readonly message: string;
  /** The type of its event. */
  readonly type: string;
  readonly fingerprint: string;
}

/** Finds rolls by their chat message. It is made when it is first asked, since only an import needs it. */
const logged: Projection = {
  name: 'logged',
  version: 1,
  tables: {
    logged:
      '(tool, message, entry, seq, audience, type, fingerprint, PRIMARY KEY (tool, message, seq)) WITHOUT ROWID',
  },
  async handle({ entries }, db) {
    const insert = db.prepare('INSERT INTO logged VALUES (?, ?, ?, ?, ?, ?, ?)');
    for await (const entry of entries)
      for (const event of entry.events) {
        if (!isRollFromLog(event)) continue;
        const { seq, audience, type, data } = event;
        insert.run(
          data.tool,
          data.message,
          entry.seq,
          seq,
          encodeAudience(audience),
          type,
          fingerprintRoll(data),
        );
      }
  },
};

/** The rolls that some messages have given the campaign, undone ones too, oldest first. */
export async function findLoggedRolls(
  reader: Reader,
  tool: Tool,
  messages: readonly string[],
): Promise<LoggedRoll[]> {
  const parts = select<LoggedRoll>(reader, logged, {
    sql: 'SELECT * FROM logged WHERE tool = ? AND message IN (SELECT value FROM json_each(?))',
    parameters: [tool, JSON.stringify(messages)],
    undone: true,
    after: 0,
    upTo: reader.position,
  });
  const found: LoggedRoll[] = [];
  for await (const { byEntry } of parts) for (const rows of byEntry.values()) found.push(...rows);
  return found;
}
