import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { query } from './postgres.js';
import { runProgram } from './server.js';
import { postgres, sqlite } from './stores.js';

/** For each store: takes a backup as docs/backups.md says, and gives the function that restores it in place. */
export const BACK_UP = new Map([
  [
    sqlite,
    async ({ url }) => {
      expect((await runProgram(['backup', `${url}.backup`, '--store', url])).code).toBe(0);
      return () => {
        for (const suffix of ['', '-wal', '-shm']) rmSync(url + suffix, { force: true });
        copyFileSync(`${url}.backup`, url);
      };
    },
  ],
  [
    postgres,
    ({ url, binaries }) => {
      const flags = ['--format=custom', '--schema=campaign_ledger'];
      const input = execFileSync(join(binaries, 'pg_dump'), [...flags, url], { maxBuffer: Infinity });
      return async (into = url) => {
        await query(into, 'DROP SCHEMA IF EXISTS campaign_ledger CASCADE');
        execFileSync(
          join(binaries, 'pg_restore'),
          ['--no-owner', '--no-privileges', '--single-transaction', '--dbname', into],
          { input },
        );
      };
    },
  ],
]);
