import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REFERS_TO } from '@ledger/rulebook';
import { seededChance } from '@test/moves/moves';
import { withServer } from '@test/server';
import { sample } from '@test/sweeps';
import type { Caller } from '@test/table';
import { inputOf } from '../../libs/ledger/src/format/entry.js';
import { demoCampaigns } from '../../apps/api/src/demo/campaigns.js';
import { Fuzzer } from './fuzzer.js';
import { until } from './writers.js';

// The seed fixes what is sent. The server's dice still differ, so a failure prints the request and the server's log.
const SEED = Number(process.env.LEDGER_TEST_FUZZ_SEED ?? 1);
const ROUNDS = Number(process.env.LEDGER_TEST_FUZZ_ROUNDS ?? 1);
const HANG_MS = 20_000;
const CAMPAIGN = '/v1/campaigns/{campaign}';

const held = withServer({ inProcess: false, command: 'demo' });
let keys;
let paths;
let failures: string[];

beforeAll(async () => {
  await until(() => held.server.output.stdout.includes('#key='), 'the examples are played in');
  keys = JSON.parse(readFileSync(join(held.server.folder, 'demo-keys.json'), 'utf8'));
  const document = await held.server.admin.get('/openapi.json');
  // The fuzzer follows no reference, so those in requests are written out.
  const writtenOut = (part) =>
    JSON.parse(JSON.stringify(part), (_, value) => {
      if (!/^#\/components\/(parameters\/|schemas\/.*(Input|Parameter))/.test(value?.$ref)) return value;
      const [, , section, name] = value.$ref.split('/');
      return writtenOut(document.components[section][name]);
    });
  paths = writtenOut(document.paths);
});
beforeEach(() => void (failures = []));

function expectNoFailure() {
  const log = failures.length > 0 ? held.server.output.stderr.slice(-6000) : '';
  expect({ failures: failures.slice(0, 10), log }).toEqual({ failures: [], log: '' });
}

/** Any answer will do but a 5xx, a refusal that is not a problem, or none. Gives the status. */
async function attempt(caller: Caller, method: string, path: string, body?: string | Uint8Array) {
  const headers = { authorization: `Bearer ${caller.key}` };
  const response = await fetch(caller.urlOf(path), {
    method,
    headers,
    body,
    signal: AbortSignal.timeout(HANG_MS),
  });
  const type = response.headers.get('content-type') ?? '';
  await (type.includes('event-stream') ? response.body.cancel() : response.arrayBuffer());
  if (response.status >= 500 || (!response.ok && !type.includes('problem+json'))) {
    failures.push(`${response.status} for ${method} ${path} ${String(body).slice(0, 500)}`);
  }
  return response.status;
}

const post = (caller: Caller, path: string, body: unknown) =>
  attempt(caller, 'POST', path, JSON.stringify(body));

describe.each(sample(demoCampaigns.map(({ id }) => id)))('in the example campaign %s', (campaign) => {
  const members: Record<string, Caller> = {};
  let gm: Caller;
  let players: Caller[];
  let commands;
  let history;
  let ids;
  const fuzzer = () => new Fuzzer(seededChance(SEED), ids, history.at(-1).seq);

  beforeAll(async () => {
    players = [];
    for (const key of Object.values<string>(keys[campaign])) {
      const caller = held.server.caller(key);
      const { you } = await caller.get('');
      members[you.id] = caller;
      if (you.role === 'player') players.push(caller);
    }
    ({ gm } = members);
    commands = await gm.all('/commands');
    const file = await held.server.admin.in(campaign).get('/export');
    history = file
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));
    ids = {};
    for (const [, collection] of JSON.stringify(commands).matchAll(
      new RegExp(`"${REFERS_TO}":"(.+?)"`, 'g'),
    )) {
      ids[collection] ??= (await gm.request('GET', `/${collection}`)).body.items?.map(({ id }) => id) ?? [];
    }
  });

  async function expectSound() {
    expect(await held.server.admin.in(campaign).get('/verification')).toMatchObject({
      fault: null,
      unchecked: 0,
    });
  }

  /** Every GET route, with valid, odd and repeated parameters. */
  async function readAtRandom(fuzz: Fuzzer, tries: number, oddness: number) {
    const { pick, odds, int } = fuzz.chance;
    const odd = () =>
      odds(0.1) ? pick(['%', '%ff', '%00', '[]']) : encodeURIComponent(fuzz.oddText().toWellFormed());
    const statuses = [];
    for (const [route, { get }] of Object.entries(paths)) {
      if (!get || !route.startsWith('/v1')) continue;
      const [, collection] = /\{campaign\}\/(.+?)\/\{/.exec(route) ?? [];
      const asked = Array.from({ length: tries }, () => {
        const path = route
          .replace(CAMPAIGN, '')
          .replace(/\{\w+\}/g, () => (odds(oddness) ? odd() : (pick(ids[collection] ?? []) ?? int(1, 3))));
        const pairs = (get.parameters ?? [])
          .filter((one) => one.in === 'query' && (one.required || odds(0.3)))
          .map(
            ({ name, schema }) =>
              `${name}=${odds(oddness) ? odd() : encodeURIComponent(fuzz.valid(schema)).slice(0, 900)}`,
          );
        if (odds(oddness / 2)) pairs.push(pick([...pairs, `${odd()}=${odd()}`, `access_token=${odd()}`]));
        return attempt(pick([gm, ...Object.values(members)]), 'GET', `${path}?${pairs.join('&')}`);
      });
      statuses.push(...(await Promise.all(asked)));
    }
    return statuses;
  }

  it('no path or query string gives a 500', async () => {
    const statuses = await readAtRandom(fuzzer(), 8 * ROUNDS, 0.35);
    expectNoFailure();
    expect(statuses).toEqual(expect.arrayContaining([200, 400, 404]));
  });

  it('no spoilt export gives a 500, and none that is refused leaves a campaign', async () => {
    const fuzz = fuzzer();
    const { pick, int } = fuzz.chance;
    const { admin } = held.server;
    const file = await admin.in(campaign).get(`/export?at=${history[40].seq}`);
    const lines = file.trim().split('\n');
    const before = (await admin.all('/v1/campaigns')).length;
    const statuses = [];
    for (let count = 0; count < 60 * ROUNDS; count++) {
      const line = pick([0, int(1, lines.length - 1), int(1, lines.length - 1)]);
      const byte = int(0, file.length - 1);
      const withLine = (text) => lines.with(line, text).join('\n');
      const spoilt = pick([
        ...Array(5).fill(() => withLine(JSON.stringify(fuzz.spoil(JSON.parse(lines[line]))))),
        () => withLine(pick(lines)),
        () => withLine(lines[line].replace(/:\d+/, `:${'['.repeat(20_000)}${']'.repeat(20_000)}`)),
        () => Buffer.from(file).subarray(0, byte),
        () => Buffer.from(file).fill(int(0, 255), byte, byte + 1),
        () => Uint8Array.from({ length: int(0, 99) }, () => pick([0xff, 0xfe, 10, 123, int(0, 255)])),
      ])();
      statuses.push(await attempt(admin, 'POST', '/v1/imports', spoilt));
    }
    expectNoFailure();
    expect(statuses).toContain(400);
    const taken = statuses.filter((status) => status === 201).length;
    expect(await admin.all('/v1/campaigns')).toHaveLength(before + taken);
  });

  it("no body made from a command's schema gives a 500, from the GM or a player", async () => {
    const fuzz = fuzzer();
    const statuses = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const { name, schema } of commands) {
        const before = await gm.head();
        const sent = Array.from({ length: 12 }, (_, turn) => {
          const body = fuzz.valid(schema);
          const sender = turn % 3 === 2 ? fuzz.chance.pick(players) : gm;
          return post(sender, `/commands/${name}`, turn < 8 ? body : fuzz.spoil(body));
        });
        statuses.push(...(await Promise.all(sent)));
        // Otherwise everyone would soon be retired or the game switched off, and little would reach the rules.
        if (/retire|configure|ledger\./.test(name))
          await post(gm, '/commands/ledger.undo', { after: before });
        if (name === 'campaign.archive') await post(gm, `/commands/${name}`, { archived: false });
      }
      await readAtRandom(fuzz, 2, 0);
      await post(gm, '/commands/ledger.undo', { after: history.at(-1).seq });
    }
    expectNoFailure();
    expect(statuses.filter((status) => status === 201).length).toBeGreaterThan(commands.length);
    await expectSound();
  });

  it('no variant of a command that was played gives a 500, in the state that it was played in', async () => {
    const fuzz = fuzzer();
    const statuses = [];
    for (const { seq, events, command } of history.toReversed()) {
      const schema = commands.find(({ name }) => name === command.name)?.schema;
      if (!schema || command.name.startsWith('ledger.')) continue;
      await post(gm, '/commands/ledger.undo', { after: seq - events.length });
      const input = inputOf({ command, events });
      const sent = Array.from({ length: 3 * ROUNDS }, (_, turn) => {
        const field = fuzz.chance.pick(Object.keys(schema.properties));
        const varied = { ...input, [field]: fuzz.valid(schema.properties[field], field) };
        const body =
          turn % 3 === 0 ? fuzz.spoil(input, () => fuzz.chance.pick([0, 1, 20, -1, null])) : varied;
        return post(members[command.by], `/commands/${command.name}`, body);
      });
      statuses.push(...(await Promise.all(sent)));
    }
    expectNoFailure();
    expect(statuses.filter((status) => status === 201).length).toBeGreaterThan(statuses.length / 10);
    await expectSound();
  });
});

it('no body for a campaign, a member or a fork gives a 500', async () => {
  const fuzz = new Fuzzer(seededChance(SEED));
  const { gm, admin } = await held.server.table();
  const broken = [
    '',
    '{',
    '"',
    '\ufeff{}',
    '{"__proto__":{"name":"x"}}',
    '['.repeat(100_000) + ']'.repeat(100_000),
  ];
  for (const [caller, route] of [
    [admin, '/v1/campaigns'],
    [gm, `${CAMPAIGN}/members`],
    [gm, `${CAMPAIGN}/forks`],
    [gm, `${CAMPAIGN}/commands/campaign.configure`],
  ]) {
    const { schema } = paths[route].post.requestBody.content['application/json'];
    const path = route.replace(CAMPAIGN, '');
    for (const text of broken) await attempt(caller, 'POST', path, text);
    const statuses = [];
    for (let count = 0; count < 30 * ROUNDS; count++) {
      statuses.push(
        await post(caller, path, count % 2 ? fuzz.spoil(fuzz.valid(schema)) : fuzz.valid(schema)),
      );
    }
    expect(statuses).toEqual(expect.arrayContaining([201, 400]));
  }
  expectNoFailure();
});
