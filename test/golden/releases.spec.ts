// Each folder rules-N holds what the release of rules version N stored: a database, its campaigns' exports and keys,
// and the views they gave. If a test here fails, this release would harm such a campaign. Mend the code, and leave the
// files alone.
//
// Besides `every-command`, rules-1 has campaigns that play each rule which has been corrected since. The `note` of a
// command says what its entry shows. Results that were wrong, and are made on reading, are not among the views.
import { copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { linesIn } from '@test/exports';
import { runProgram, scratchFolder, Server, withServer } from '@test/server';
import type { Caller } from '@test/table';
import { faultIn } from '../proof/second-verifier.js';
import { viewAt } from './views.js';

type Callers = Record<string, Caller>;

const WHOLLY_CHECKED = { sound: true, fault: null, unchecked: 0, sealed: 0 };

// The one exception to the recorded views. A member could read their own bid in an open auction, and so could a GM who
// held their key. These events are such bids, all of the GM's own.
const OPEN_BIDS = { 'rules-1 every-command': [720, 723], 'rules-2 every-command': [1003, 1005, 1019] };

function withoutOpenBids({ member, path, gives }, bids: number[] = []) {
  const withoutAmount = ({ amount, seedsFirst, ...bid }) => bid;
  if (bids.length === 0 || member !== 'gm') return { member, path, gives };
  if (path.startsWith('/events'))
    return {
      member,
      path,
      gives: gives
        .split(' ')
        .filter((seq) => !bids.includes(Number(seq)))
        .join(' '),
    };
  if (!path.startsWith('/donnerjack/auctions')) return { member, path, gives };
  const sealed = (auction) =>
    auction.status === 'open'
      ? {
          ...auction,
          bids: auction.bids.map(withoutAmount),
          replacedBids: auction.replacedBids.map(withoutAmount),
        }
      : auction;
  return { member, path, gives: gives.map(sealed) };
}

const releases = readdirSync('test/golden').filter((name) => name.startsWith('rules-'));

describe.each(releases)('what the release of %s stored', (release) => {
  const file = (...names: string[]) => join('test/golden', release, ...names);
  const keys = JSON.parse(readFileSync(file('keys.json'), 'utf8'));
  const importer = withServer();
  let folder: string;
  let server: Server;

  beforeAll(async () => {
    folder = scratchFolder();
    copyFileSync(file('ledger.db'), join(folder, 'ledger.db'));
    server = await Server.start({ inProcess: true, store: join(folder, 'ledger.db') });
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(folder, { recursive: true });
  });

  // The tests of a campaign run in order: those that read the database come before those that write to it.
  describe.each(Object.keys(keys))('the campaign %s', (id) => {
    const exported = file('exports', `${id}.jsonl`);
    const whole = readFileSync(exported, 'utf8');
    const [{ head }, ...entries] = linesIn(whole);
    const views = linesIn(readFileSync(file('views', `${id}.jsonl`), 'utf8')).map((view) =>
      withoutOpenBids(view, OPEN_BIDS[`${release} ${id}`]),
    );
    let members: Callers;

    beforeAll(() => {
      members = Object.fromEntries(Object.keys(keys[id]).map((one) => [one, server.caller(keys[id][one])]));
    });

    /** Later releases may add fields and views, but every item and value that was there must still be. */
    async function expectRecordedViews(callers: Callers) {
      for (const view of views)
        expect({ ...view, gives: await viewAt(callers[view.member], view.path) }).toMatchObject(view);
    }

    /** The views of the state as it is now. Those of the history are left out, since an undo is itself history. */
    async function presentViews() {
      const ofState = views.filter(({ path }) =>
        new RegExp(`^/(?!events|sessions).*\\?at=${head.seq}$`).test(path),
      );
      const present = {};
      for (const { member, path } of ofState)
        present[`${member} ${path}`] = await viewAt(members[member], path.split('?')[0]);
      const { name, rulesets, settings } = await members.gm.get('');
      return { name, rulesets, settings, ...present };
    }

    async function writeOn({ gm, ana }: Callers) {
      await gm.send('character.create', { name: 'Newcomer', player: 'ana', hitPoints: 30 });
      await ana.send('character.damage', { character: 'newcomer', formula: '1d6' });
      await ana.send('dice.roll', { formula: '1d20', visibility: 'private' });
    }

    async function expectWhollyChecked(on: Server) {
      const admin = on.admin.in(id);
      expect(await admin.get('/verification')).toMatchObject(WHOLLY_CHECKED);
      expect(faultIn(await admin.get('/export'))).toBeUndefined();
    }

    it('verifies as an export, with every entry checked', async () => {
      const { code, stdout } = await runProgram(['verify', exported, '--json', '--head', head.hash]);
      expect([code, JSON.parse(stdout)]).toMatchObject([
        0,
        { ...WHOLLY_CHECKED, head, entries: entries.length },
      ]);
      expect(faultIn(whole)).toBeUndefined();
    });

    it('opens as a database, with its keys and views, and every entry checked', async () => {
      expect(linesIn(await server.admin.in(id).get('/export'))).toEqual(linesIn(whole));
      await expectRecordedViews(members);
      await expectWhollyChecked(server);
    });

    it('imports, gives the same views, and plays on', async () => {
      const { server } = importer;
      const imported = await server.admin.ok('POST', '/v1/imports', whole);
      const callers = { gm: server.caller(imported.key) };
      for (const member of ['ana', 'eye'])
        callers[member] = server.caller((await callers.gm.ok('POST', `/members/${member}/key`)).key);
      await expectRecordedViews(callers);
      await writeOn(callers);
      await expectWhollyChecked(server);
    });

    it('undoes and redoes an early entry from under new ones, with nothing else going', async () => {
      await writeOn(members);
      const before = await presentViews();
      const early = entries.find(({ command }) => command.name === 'note.add').seq;
      const undo = await members.gm.send('ledger.undo', { entry: early, cascade: true });
      expect(undo.events).toMatchObject([{ type: 'ledger.undone', data: { entries: [early] } }]);
      expect(await presentViews()).toEqual(before);
      const redo = await members.gm.send('ledger.redo');
      expect(redo.events).toMatchObject([{ type: 'ledger.redone', data: { entries: [early] } }]);
      expect(await presentViews()).toEqual(before);
    });

    it('undoes everything since the start, and redoes it to the same views', async () => {
      const before = await presentViews();
      await members.gm.send('ledger.undo', { after: entries[0].seq });
      expect(await members.gm.all('/characters')).toEqual([]);
      await members.gm.send('ledger.redo');
      expect(await presentViews()).toEqual(before);
      await expectRecordedViews(members);
      await expectWhollyChecked(server);
    });
  });

  it('answers an idempotency key with the entry that it stored', async () => {
    const ana = server.caller(keys['every-command'].ana);
    const head = await ana.head();
    const input = { formula: '1d20', visibility: 'blind' };
    await ana.ok('POST', '/commands/dice.roll', input, { 'idempotency-key': 'golden' });
    expect(await ana.head()).toBe(head);
  });
});
