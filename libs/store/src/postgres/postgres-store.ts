import type { Adapter } from '../adapter.js';
import { GroupCommit } from '../group-commit.js';
import { describeError } from '../reasons.js';
import { reconnecting } from '../reconnecting.js';
import { commitAppends } from './appends.js';
import { createPool, throwUnavailable, withConnection } from './connections.js';
import { deleteStream, redactRecords, truncateStream } from './deletion.js';
import { listener } from './listener.js';
import { purge } from './purge.js';
import { TABLE_FILE } from './purge-schema.js';
import { listStreams, readLast, Reads } from './reads.js';
import { migrate } from './schema.js';

const READ_CONNECTIONS = 4;

/** The server's start time changes with a failover or a restore of its files, and the table's file when a dump is loaded. */
const EPOCH = `
  SELECT concat_ws(' ', pg_postmaster_start_time(), (SELECT oid FROM pg_database WHERE datname = current_database()), ${TABLE_FILE}) AS epoch`;

export async function openPostgres(url: string): Promise<Adapter> {
  // One writer is enough: NOTIFY makes commits take turns anyway, and what waits for it shares the next commit.
  const writer = createPool(url, 1);
  await withConnection(writer, migrate).catch(async (error: unknown) => {
    await writer.end();
    throw withTlsAdvice(error);
  });
  const readers = createPool(url, READ_CONNECTIONS);
  // A purge has a connection of its own, so that no read waits for one.
  const purger = createPool(url, 1);
  const commits = new GroupCommit((appends) => commitAppends(writer, appends));
  const reads = new Reads(readers);

  return {
    append: (append) => commits.add(append),
    read: (read) => reads.add(read),
    readLast: (stream) => readLast(readers, stream),
    list: (prefix, firstType) => listStreams(readers, prefix, firstType),
    truncate: (stream, before, signal) => truncateStream(readers, stream, before, signal),
    delete: (stream, signal) => deleteStream(readers, stream, signal),
    redact: (stream, records) => redactRecords(readers, stream, records),
    purge: (signal) => purge(purger, signal),
    watch: reconnecting(listener(url)),
    async epoch() {
      const { rows } = await readers.query<{ epoch: string }>(EPOCH).catch(throwUnavailable);
      return rows[0]?.epoch ?? '';
    },
    async ping() {
      await readers.query('SELECT 1').catch(throwUnavailable);
    },
    async close() {
      await Promise.all([writer.end(), readers.end(), purger.end()]);
    },
  };
}

/** A URL that works in psql may fail here: psql checks no certificate for `sslmode=require`, and the driver does. */
function withTlsAdvice(error: unknown): unknown {
  const reason = describeError(error);
  if (!/self.signed certificate|unable to (verify|get)|does not match certificate/.test(reason)) return error;
  return new Error(
    `${reason}. Unlike psql, this checks the certificate in every sslmode. Name its authority with sslrootcert=FILE, ` +
      'or add uselibpqcompat=true to give sslmode the meaning that it has in psql',
  );
}
