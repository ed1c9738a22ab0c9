import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { everythingFetchedBy } from '@test/outsider';
import { foundryLines, manyRolls } from '@test/chat-logs';
import { ALLOW_RECEIVER, type Inbox, inTurn, withReceiver } from '@test/receiver';
import { withServer, withSharedServer } from '@test/server';
import { sweep } from '@test/sweeps';
import { until } from './until.js';

const held = withServer({ inProcess: false, args: [...ALLOW_RECEIVER, '--log-level', 'debug'] });
const listening = withReceiver();

const add = (gm, settings?, answer?) => listening.receiver.webhook(gm, settings, answer);
const roll = (caller, input = {}) => caller.send('dice.roll', { formula: 'd6', ...input });
const viewOf = (gm, { id }: Inbox) => gm.get(`/webhooks/${id}`);
const delivered = (gm, inbox: Inbox, { seq }) =>
  until(async () => (await viewOf(gm, inbox)).lastDelivered === seq);
const reaches = (gm, inbox: Inbox, state: string) =>
  until(async () => (await viewOf(gm, inbox)).state === state);

async function outcome(request) {
  const { status, body } = await request;
  return `${status} ${body.code ?? ''}`.trim();
}

describe('a standard webhook', () => {
  it("is sent each later entry, signed, as an observer's stream gives it", async () => {
    const { gm, ana, eye } = await held.server.table();
    const inbox = await add(gm);
    await roll(ana);
    await gm.send('note.add', { text: 'Eric did it 🦉', visibility: 'private' });
    const last = await gm.send('note.add', { text: 'Où est «Brand»? 🦉' });
    await delivered(gm, inbox, last);

    const streamed = await eye.streamed('/stream?after=7', last.seq);
    expect(inbox.taken.map((request) => inbox.verified(request))).toEqual(
      streamed.map((data) => ({ type: 'ledger.entry', timestamp: data.at, data })),
    );
    expect(inbox.entries.map(({ command }) => command.name ?? 'sealed')).toEqual([
      'dice.roll',
      'sealed',
      'note.add',
    ]);
    expect(() => inbox.verified({ ...inbox.taken[0], text: inbox.taken[1].text })).toThrow(/signature/);
    expect(await gm.all('/webhooks')).toEqual([
      {
        ...{
          id: 'webhook-7',
          origin: listening.receiver.origin,
          format: 'standard',
          types: null,
          member: null,
        },
        ...{ by: 'gm', seq: 7, state: 'active', lastDelivered: 10, lastFailure: null, retryAt: null },
      },
    ]);
  });

  it('is told to resynchronise by an undo', async () => {
    const { gm } = await held.server.table();
    const inbox = await add(gm);
    await gm.send('note.add', { text: 'A slip' });
    await delivered(gm, inbox, await gm.send('ledger.undo'));
    expect(inbox.entries.map(({ resync }) => resync)).toEqual([undefined, true]);
  });

  it('keeps its id and its place through a failure, and holds up no other webhook', async () => {
    const { gm } = await held.server.table();
    const hanging = await add(gm, {}, () => 'hang');
    const inbox = await add(gm, {}, inTurn(500));
    await roll(gm);
    await delivered(gm, inbox, await roll(gm));

    expect(inbox.requests.map(({ body }) => body.data.seq)).toEqual([9, 9, 10]);
    const [first, again, next] = inbox.requests.map(({ headers }) => headers['webhook-id']);
    expect([again === first, next === first]).toEqual([true, false]);
    expect(await viewOf(gm, inbox)).toMatchObject({
      state: 'active',
      lastFailure: { status: 500, detail: 'The receiver answered 500.' },
    });
    expect(hanging.taken).toEqual([]);
    await gm.ok('DELETE', `/webhooks/${hanging.id}`);
    await until(() => hanging.requests[0].isOver);
  });

  sweep.each([404, 410])('pauses at a %i, and goes on from there when it is resumed', async (status) => {
    const { gm } = await held.server.table();
    const inbox = await add(gm, {}, inTurn(204, status));
    for (let count = 0; count < 3; count++) await roll(gm);
    await reaches(gm, inbox, 'paused');
    expect(await viewOf(gm, inbox)).toMatchObject({
      lastDelivered: 8,
      lastFailure: { status },
      retryAt: null,
    });
    expect(inbox.requests).toHaveLength(2);

    expect((await gm.ok('POST', `/webhooks/${inbox.id}/resume`)).state).toBe('active');
    await delivered(gm, inbox, { seq: 11 });
    expect(inbox.seqs).toEqual([8, 9, 10, 11]);
  });

  sweep('waits for as long as Retry-After says', async () => {
    const { gm } = await held.server.table();
    const inbox = await add(gm, {}, () => ({ status: 429, headers: { 'retry-after': '7200' } }));
    await roll(gm);
    await reaches(gm, inbox, 'retrying');
    const { retryAt, lastFailure } = await viewOf(gm, inbox);
    expect(Date.parse(retryAt) - Date.parse(lastFailure.at)).toBe(7_200_000);
  });

  it('follows no redirect', async () => {
    const { gm } = await held.server.table();
    const elsewhere = listening.receiver.inbox();
    const inbox = await add(gm, {}, () => ({ status: 307, headers: { location: elsewhere.url } }));
    expect(await gm.ok('POST', `/webhooks/${inbox.id}/test`)).toMatchObject({
      delivered: false,
      failure: { status: 307, detail: expect.stringContaining('Redirects are not followed') },
    });
    expect(elsewhere.requests).toEqual([]);
  });

  it('is managed by the client: added, tested, resumed and deleted', async () => {
    const table = await held.server.table();
    const gm = new LedgerClient({ url: held.server.url, key: table.gm.key }).campaign();
    const inbox = listening.receiver.inbox();
    Object.assign(inbox, await gm.webhooks.add({ url: ` ${inbox.url}\n`, types: ['dice.*'] }));
    expect(await gm.webhooks.test(inbox.id)).toEqual({ delivered: true, failure: null });
    expect(inbox.verified(inbox.taken[0])).toMatchObject({
      type: 'ledger.test',
      data: { campaign: table.id, webhook: 'webhook-7' },
    });
    expect((await gm.webhooks.resume(inbox.id)).lastDelivered).toBe(null);
    await gm.webhooks.delete(inbox.id);

    const later = await add(table.gm);
    await delivered(table.gm, later, await roll(table.gm));
    expect(inbox.requests).toHaveLength(1);
    expect((await table.eye.all('/events?type=webhook.*')).map(({ text }) => text).slice(0, 3)).toEqual([
      'GM adds webhook 7, which sends what is public to another service',
      'GM resumes webhook 7',
      'GM deletes webhook 7',
    ]);
  });
});

describe('a Discord webhook, against a stand-in', () => {
  const contentsOf = ({ taken }: Inbox) => taken.map(({ body }) => body.content);

  it("gathers a burst, leaves out what is sealed, and keeps players' text as text", async () => {
    const { gm, ana } = await held.server.table();
    // The first message is refused, so that the whole burst is waiting however slow this machine is.
    const inbox = await add(gm, { format: 'discord', types: ['note.*'] }, inTurn(404));
    await ana.send('note.add', { text: '@everyone <@1> **bold**\n# [x](https://a.test)' });
    await gm.send('note.add', { text: 'Eric did it', visibility: 'private' });
    const last = await ana.send('note.add', { text: '||Two||' });
    await reaches(gm, inbox, 'paused');
    await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
    await delivered(gm, inbox, last);

    expect(inbox.taken.map(({ body }) => body)).toEqual([
      {
        content:
          'ana notes: @\u200beveryone \\<@\u200b1\\> \\*\\*bold\\*\\* \\# \\[x\\](https:\u200b//a.test)\nana notes: \\|\\|Two\\|\\|',
        allowed_mentions: { parse: [] },
      },
    ]);
    expect(inbox.taken[0].url.search).toBe('?wait=true');
  });

  it('posts nothing that was taken back before its turn, by itself or in a recap', async () => {
    const { gm } = await held.server.table();
    const inbox = await add(gm, { format: 'discord' }, inTurn(404));
    await gm.send('session.start');
    await reaches(gm, inbox, 'paused');
    const slip = await gm.send('note.add', { text: 'Eric did it' });
    await gm.send('note.add', { text: 'Dinner is served' });
    await gm.send('session.end');
    await gm.send('ledger.undo', { entry: slip.seq });
    await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
    await delivered(gm, inbox, { seq: await gm.head() });

    const posted = contentsOf(inbox).join('\n');
    expect(posted.match(/Dinner is served/g)).toHaveLength(2);
    expect(posted).toContain(`Entry ${slip.seq} is undone`);
    expect(posted).not.toContain('Eric');
  });

  it("posts a session's summary once and as text, and no line for a star", async () => {
    const { gm } = await held.server.table();
    await gm.send('session.start');
    const note = await gm.send('note.add', { text: 'Dinner is served' });
    const inbox = await add(gm, { format: 'discord' });
    await gm.send('ledger.star', { entry: note.seq });
    await delivered(gm, inbox, await gm.send('session.end', { summary: '# We ate, @everyone' }));
    await delivered(gm, inbox, await gm.send('session.amend', { session: 1, summary: 'We\n# *dined*' }));
    const lines = contentsOf(inbox).flatMap((content) => content.split('\n'));
    expect(lines.filter((line) => /We |star|Highlights/.test(line))).toEqual([
      '\\# We ate, @\u200beveryone',
      '## Highlights',
      'Session 1 in brief: We \\# \\*dined\\*',
    ]);
  });

  const refusal = (code: number, status = 400) => ({ status, body: { code, message: 'Words of its own' } });

  it('puts a notice in place of a line that Discord blocks, and posts every other line once', async () => {
    const { gm } = await held.server.table();
    const first = inTurn(404);
    const inbox = await add(gm, { format: 'discord', types: ['note.*'] }, ({ body }) =>
      body.content.includes('Damn') ? refusal(200000) : first(),
    );
    await gm.send('note.add', { text: 'One' });
    await reaches(gm, inbox, 'paused');
    const notes = [];
    for (const text of ['Damn', 'Three', 'Four', 'Damn it']) notes.push(await gm.send('note.add', { text }));
    await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
    await delivered(gm, inbox, notes[3]);

    const notice = ({ seq }) =>
      `*Discord would not post a line of entry ${seq}. It is on the campaign's page.*`;
    expect(contentsOf(inbox).join('\n').split('\n')).toEqual([
      'GM notes: One',
      notice(notes[0]),
      'GM notes: Three',
      'GM notes: Four',
      notice(notes[3]),
    ]);
    expect(await viewOf(gm, inbox)).toMatchObject({
      state: 'active',
      lastFailure: {
        detail: "The Discord server's AutoMod blocked a line. Discord's code for this is 200000.",
      },
    });
    expect(inbox.taken[0].headers['user-agent']).toMatch(/^DiscordBot \(https:\/\/\S+, \d+\.\d+\.\d+\)$/);
  });

  it('pauses at a refusal that would last, names its cause, and loses nothing', async () => {
    const { gm } = await held.server.table();
    // The last blocks even the notice.
    const cases = [
      [refusal(220001), /forum.*thread_id/, 1],
      [refusal(160005, 403), /thread is locked/, 1],
      [401, /token/, 1],
      [refusal(987654), /^Discord refused the message\. Discord's code for this is 987654\.$/, 1],
      [refusal(200000), /AutoMod/, 2],
    ] as const;
    const inboxes = [];
    for (const [reply] of cases)
      inboxes.push(await add(gm, { format: 'discord', types: ['note.*'] }, () => reply));
    const note = await gm.send('note.add', { text: 'One' });
    await Promise.all(
      cases.map(async ([, cause, requests], index) => {
        const inbox = inboxes[index];
        await reaches(gm, inbox, 'paused');
        expect(inbox.requests).toHaveLength(requests);
        expect((await viewOf(gm, inbox)).lastFailure.detail).toMatch(cause);
        expect((await gm.ok('POST', `/webhooks/${inbox.id}/test`)).failure.detail).toMatch(cause);
        inbox.answer = () => 204;
        await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
        await delivered(gm, inbox, note);
        expect(contentsOf(inbox)).toEqual(['GM notes: One']);
      }),
    );
  });

  it('posts one line for an imported log', async () => {
    const { gm } = await held.server.table();
    const inbox = await add(gm, { format: 'discord' });
    await gm.ok('POST', '/imports/log', foundryLines(manyRolls(30)));
    await delivered(gm, inbox, await gm.send('note.add', { text: 'Moved in' }));
    const lines = inbox.taken.flatMap(({ body }) => body.content.split('\n'));
    expect(lines).toEqual([expect.stringContaining('30'), 'GM notes: Moved in']);
  });

  sweep(
    'posts a long recap in whole lines, and after a 429 waits and goes on with the same line',
    async () => {
      const { gm, eye } = await held.server.table();
      const tooMany = { status: 429, headers: { 'retry-after': '1' }, body: { retry_after: 1.25 } };
      const inbox = await add(gm, { format: 'discord', types: ['session.ended'] }, inTurn(204, tooMany));
      await gm.send('session.start', { title: 'The long night' });
      for (let count = 1; count <= 12; count++)
        await gm.send('note.add', { text: `Deed ${count}: ${'la '.repeat(130)}` });
      await gm.send('note.add', { text: 'Eric did it', visibility: 'private' });
      const end = await gm.send('session.end');
      await delivered(gm, inbox, end);

      const recap = (await eye.get('/sessions/1/recap')).split('\n').filter(Boolean);
      const posted = contentsOf(inbox).join('\n').split('\n').filter(Boolean);
      expect(posted).toEqual([end.events[0].text, ...recap]);
      expect(contentsOf(inbox).at(-1)).toMatch(/```text\ncampaign-ledger receipt\n[^`]+```$/);
      // Four deeds fill a message, and the third has no room left for the receipt.
      expect(contentsOf(inbox).map(({ length }) => length <= 2000)).toEqual([true, true, true, true]);
      const [, refused, again] = inbox.requests;
      expect(again.text).toBe(refused.text);
      expect(again.at - refused.at).toBeGreaterThan(1240);
    },
  );

  sweep('starts a recap again if its lines have changed since it was cut off', async () => {
    const { gm } = await held.server.table({ rulesets: [] });
    await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
    await gm.send('character.open-sheet', { character: 'ogre', open: true });
    const inbox = await add(gm, { format: 'discord', types: ['session.ended'] }, inTurn(204, 404));
    await gm.send('session.start');
    await gm.send('character.damage', { character: 'ogre', amount: 1 });
    for (const deed of [1, 2, 3]) await gm.send('note.add', { text: `Deed ${deed}: ${'la '.repeat(400)}` });
    const end = await gm.send('session.end');
    await reaches(gm, inbox, 'paused');
    await gm.send('character.open-sheet', { character: 'ogre', open: false });
    await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
    await delivered(gm, inbox, end);
    expect(
      contentsOf(inbox)
        .join()
        .match(/Deed \d|Ogre/g),
    ).toEqual(['Ogre', 'Deed 1', 'Deed 1', 'Deed 2', 'Deed 3']);
  });

  sweep(
    'skips nothing of the next entry when one that it was halfway through has become a secret',
    async () => {
      const { gm } = await held.server.table({ rulesets: [] });
      await gm.send('character.create', { name: 'Corwin', hitPoints: 30 });
      await gm.send('character.create', { name: 'Ogre', kind: 'npc', hitPoints: 90 });
      await gm.send('character.open-sheet', { character: 'ogre', open: true });
      const inbox = await add(gm, { format: 'discord', types: ['hit-points.*'] }, inTurn(204, 404));
      // Escaping doubles each star, so the sentence and the note need a message each.
      const stars = '*'.repeat(500);
      await gm.send('character.damage', { character: 'ogre', amount: 1, reason: stars, note: stars });
      await reaches(gm, inbox, 'paused');
      await gm.send('character.open-sheet', { character: 'ogre', open: false });
      await gm.send('character.damage', { character: 'corwin', amount: 2 });
      const last = await gm.send('character.damage', { character: 'corwin', amount: 3 });
      await gm.ok('POST', `/webhooks/${inbox.id}/resume`);
      await delivered(gm, inbox, last);
      expect(contentsOf(inbox).slice(1)).toEqual(['Corwin loses 2 hit points\nCorwin loses 3 hit points']);
    },
  );
});

describe('secrets', () => {
  it('that differ leave no trace in what a webhook is sent, or in what a player reads', async () => {
    const playWith = async (secret: string, hitPoints: number, command: [string, object]) => {
      const { gm, ana, ben } = await held.server.table({ rulesets: [] });
      const inboxes = [
        await add(gm),
        await add(gm, { format: 'discord' }),
        await add(gm, { types: ['note.*'] }),
      ];
      await gm.send('session.start');
      await gm.send('character.create', { name: 'Brand', kind: 'npc', hitPoints });
      await ana.send('note.add', { text: secret, visibility: 'private' });
      await gm.send(...command);
      await gm.send('session.end');
      const last = await gm.send('note.add', { text: 'Good night' });
      for (const inbox of inboxes) await delivered(gm, inbox, last);
      const [all, chat, notes] = inboxes;
      const sent = JSON.stringify([
        all.entries,
        chat.taken.flatMap(({ body }) => body.content.replace(/```text[^`]+```/, 'RECEIPT').split('\n')),
        notes.entries,
      ]);
      expect(notes.seqs).toEqual([last.seq]);
      return [
        sent.replace(/\b[0-9a-f]{32,64}\b|\d{4}-[\d-]+T[\d:.]+Z| · [^*]*/g, ''),
        await everythingFetchedBy(ben),
      ];
    };
    const [one, other] = await Promise.all([
      playWith('Eric did it', 30, ['note.add', { text: 'Or did he?', visibility: 'private' }]),
      playWith('It was Caine', 99, ['dice.roll', { formula: 'd20', visibility: 'private' }]),
    ]);
    expect(one).toEqual(other);
  });

  it("reach a webhook that sees as its GM, until that GM's key is replaced", async () => {
    const { gm } = await held.server.table();
    const own = await add(gm, { member: 'gm', types: ['note.*'] });
    await delivered(gm, own, await gm.send('note.add', { text: 'Eric did it', visibility: 'private' }));
    const renewed = held.server.caller((await gm.ok('POST', '/members/gm/key')).key);
    const open = await add(renewed);
    await delivered(
      renewed,
      open,
      await renewed.send('note.add', { text: 'Or Caine', visibility: 'private' }),
    );
    expect(own.entries.map(({ events }) => events[0].data.text)).toEqual(['Eric did it']);
    expect((await renewed.all('/webhooks')).map(({ id }) => id)).toEqual([open.id]);
  });

  it('of the webhook itself are in no answer, export, fork, cache, log or metric', async () => {
    const { server } = held;
    const { gm, admin } = await server.table();
    const inbox = await add(gm, {}, inTurn('cut'));
    await delivered(gm, inbox, await roll(gm));
    const exported = await admin.get('/export');
    for (const { key } of [
      await gm.ok('POST', '/forks', {}),
      await admin.ok('POST', '/v1/imports?id=copy', exported),
    ])
      expect(await server.caller(key).all('/webhooks')).toEqual([]);
    const fetched = [await everythingFetchedBy(gm), exported, await admin.get('/metrics')];
    await server.halt();
    const filesLike = (name: RegExp) =>
      readdirSync(server.folder, { recursive: true, encoding: 'utf8' })
        .filter((file) => name.test(file) && statSync(join(server.folder, file)).isFile())
        .map((file) => readFileSync(join(server.folder, file), 'latin1'));
    const [store, caches, { stderr }] = [filesLike(/\.db$/), filesLike(/\.cache/), server.output];
    await server.run();

    expect([stderr.includes('a webhook failed'), caches.length > 0]).toEqual([true, true]);
    const everything = JSON.stringify([fetched, caches, stderr]);
    expect(['password-', inbox.secret].filter((secret) => everything.includes(secret))).toEqual([]);
    expect(store[0].includes(inbox.secret)).toBe(true);
    await delivered(gm, inbox, await roll(gm));
    expect(inbox.entries.filter(({ padding }) => !padding).map(({ seq }) => seq)).toEqual([8, 11]);
  });
});

describe('adding a webhook', () => {
  it('is for a GM, like all else about webhooks, and not to see as someone else', async () => {
    const { gm, ana } = await held.server.table();
    const { id, url } = await add(gm);
    const requests = [
      ana.request('POST', '/webhooks', { url }),
      ana.request('GET', '/webhooks'),
      ...[id, 'webhook-1'].flatMap((one) => [
        ana.request('GET', `/webhooks/${one}`),
        ana.request('POST', `/webhooks/${one}/test`),
        ana.request('POST', `/webhooks/${one}/resume`),
        ana.request('DELETE', `/webhooks/${one}`),
      ]),
    ];
    expect(new Set(await Promise.all(requests.map(outcome)))).toEqual(new Set(['403 gm-only']));
    expect(await outcome(gm.request('POST', '/webhooks', { url, member: 'ana' }))).toBe('403 not-your-view');
    expect(await outcome(gm.request('DELETE', '/webhooks/webhook-1'))).toBe('404 unknown-webhook');
  });

  it('names what is wrong with its input, and never quotes the URL', async () => {
    const { gm } = await held.server.table();
    const { url } = listening.receiver.inbox();
    for (const [input, cause] of [
      [{ url: url.replace('http://', '') }, 'url must be a URL that starts with https://'],
      [{ url: url.replace('http', 'ftp') }, 'url must be a URL that starts with https://'],
      [{ url: `${url}\n${url}` }, 'url must be one URL'],
      [{ url: url + 'x'.repeat(2000) }, 'at most 2000 characters'],
      [{ url, types: ['dice.roll'] }, '"dice.roll", which is no type of event'],
      [{ url, format: 'slack' }, 'format must be'],
    ] as const) {
      const { status, body, text } = await gm.request('POST', '/webhooks', input);
      expect([status, body.detail, text.includes('password')]).toEqual([
        400,
        expect.stringContaining(cause),
        false,
      ]);
    }
    expect(await gm.head()).toBe(6);
  });

  it('counts once for an Idempotency-Key', async () => {
    const { gm } = await held.server.table();
    const send = ({ url }) => gm.request('POST', '/webhooks', { url }, { 'idempotency-key': 'once' });
    const inbox = listening.receiver.inbox();
    const [first, again] = [await send(inbox), await send(inbox)];
    expect([again.body, again.headers.get('idempotent-replayed')]).toEqual([first.body, 'true']);
    expect(await outcome(send(listening.receiver.inbox()))).toBe('422 idempotency-key-reused');
  });

  sweep('stops at 100 for a campaign, and tests at 20 a minute', async () => {
    const { gm } = await held.server.table();
    const [{ id, url }] = await Promise.all(
      Array.from({ length: 100 }, () => add(gm, { types: ['note.*'] })),
    );
    expect(await outcome(gm.request('POST', '/webhooks', { url }))).toBe('409 too-many-webhooks');
    const tests = Array.from({ length: 21 }, () => outcome(gm.request('POST', `/webhooks/${id}/test`)));
    expect((await Promise.all(tests)).sort()).toEqual([...Array(20).fill('200'), '429 rate-limited']);
  });

  describe('on a server without --webhooks-allow', () => {
    const strict = withSharedServer();

    it("is refused for the receiver's loopback address, however that is written", async () => {
      const { gm } = await strict.server.table();
      const { url } = listening.receiver.inbox();
      for (const host of ['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '[::ffff:127.0.0.1]']) {
        const { status, body } = await gm.request('POST', '/webhooks', {
          url: url.replace('127.0.0.1', host),
        });
        expect([host, status, body.detail]).toEqual([host, 400, expect.stringContaining('--webhooks-allow')]);
      }
    });
  });
});
