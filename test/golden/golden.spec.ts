import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { linesIn } from '@test/exports';
import { runProgram, scratchFolder, Server } from '@test/server';
import type { Caller } from '@test/table';
import { faultIn } from '../proof/second-verifier.js';
import { viewAt } from './views.js';

// If this fails, the release would not read what an earlier one wrote. Mend the code, and leave the files alone.
describe.each(readdirSync('test/golden').filter((name) => name.startsWith('format-')))(
  'a ledger of %s',
  (format) => {
    const file = (name: string) => join('test/golden', format, name);
    const whole = readFileSync(file('export.jsonl'), 'utf8');
    const keys = JSON.parse(readFileSync(file('keys.json'), 'utf8'));
    const views = linesIn(readFileSync(file('views.jsonl'), 'utf8'));
    const [{ head }, ...entries] = linesIn(whole);
    const sound = { fault: null, unchecked: 0 };

    /** Later releases may add fields and views, but every item and value that was there must still be. */
    async function expectTheViews(callers: Record<string, Caller>) {
      for (const { member, path, gives } of views)
        expect({ member, path, gives: await viewAt(callers[member], path) }).toMatchObject({
          member,
          path,
          gives,
        });
    }

    async function writeOn(server: Server, { gm, ana }: Record<string, Caller>) {
      const hitPoints = async () => (await ana.get('/characters/fighter')).hitPoints.current;
      const before = await hitPoints();
      await ana.send('dice.roll', { formula: '1d20' });
      await ana.send('dice.roll', { formula: '1d20', visibility: 'private' });
      await gm.send('character.amend', { character: 'fighter', currentHitPoints: before - 1 });
      await gm.send('ledger.undo', { after: entries.at(-4).seq });
      await gm.send('ledger.redo');
      expect(await hitPoints()).toBe(before - 1);
      expect(await server.admin.in('golden').get('/verification')).toMatchObject(sound);
    }

    it('verifies as an export', async () => {
      const { code, stdout } = await runProgram([
        'verify',
        file('export.jsonl'),
        '--json',
        '--head',
        head.hash,
      ]);
      expect([code, JSON.parse(stdout)]).toMatchObject([0, { ...sound, head, entries: entries.length }]);
      expect(faultIn(whole)).toBeUndefined();
    });

    it('opens as a database, with its keys, views, idempotency keys and next seeds', async () => {
      const folder = scratchFolder();
      copyFileSync(file('ledger.db'), join(folder, 'ledger.db'));
      const server = await Server.start({ inProcess: true, store: join(folder, 'ledger.db') });
      try {
        const callers = Object.fromEntries(
          Object.keys(keys).map((member) => [member, server.caller(keys[member])]),
        );
        expect(linesIn(await server.admin.in('golden').get('/export'))).toEqual(linesIn(whole));
        await expectTheViews(callers);
        const again = { formula: '1d20', visibility: 'blind' };
        const { seq } = await callers.ana.ok('POST', '/commands/dice.roll', again, {
          'idempotency-key': 'golden',
        });
        expect(seq).toBeLessThan(head.seq);
        await writeOn(server, callers);
      } finally {
        await server.stop();
        rmSync(folder, { recursive: true });
      }
    });

    it('imports, gives the same views, and plays on', async () => {
      const server = await Server.start({ inProcess: true });
      try {
        const gm = server.caller((await server.admin.ok('POST', '/v1/imports', whole)).key);
        const callers = { gm };
        for (const member of ['ana', 'eye'])
          callers[member] = server.caller((await gm.ok('POST', `/members/${member}/key`)).key);
        await expectTheViews(callers);
        await writeOn(server, callers);
      } finally {
        await server.stop();
      }
    });
  },
);
