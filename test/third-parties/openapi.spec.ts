import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportLedger } from '@ledger/ledger';
import { createParser } from 'eventsource-parser';
import { foundryLines, manyRolls } from '@test/chat-logs';
import { LedgerTable } from '@test/ledger-table';
import { playAtRandom } from '@test/random-play';
import { ALLOW_RECEIVER, withReceiver } from '@test/receiver';
import { withServer } from '@test/server';
import { sweep } from '@test/sweeps';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { Contract } from './contract.js';
import { until } from './until.js';

const CAMPAIGN = '/v1/campaigns/{campaign}';
const held = withServer({ command: 'demo', args: ALLOW_RECEIVER });
const listening = withReceiver();
let contract: Contract;

beforeAll(async () => {
  await until(() => held.server.output.stdout.includes('#key='));
  contract = new Contract(await held.server.caller().get('/openapi.json'));
});

/** Makes a request to a path as the document spells it, and holds the answer to the document. */
async function ask(
  caller,
  method: string,
  path: string,
  { fill = '', query = '', body = undefined, headers = {} } = {},
) {
  const url = path.replace('{campaign}', caller.campaign).replace(/\{\w+\}/, fill) + query;
  const response = await caller.request(method, url, body, headers);
  contract.check(method, path, response);
  return response;
}

const operations = () =>
  Object.entries(contract.document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );

const QUERIES = {
  '/diff': () => ['&from=1'],
  '/events': () => ['&limit=1000', '&format=csv'],
  '/entries': () => ['&limit=1000'],
  '/ethnis/odds': (characters) => characters.map((id) => `&character=${id}&target=12`),
  '/trump/odds': (characters, cards) =>
    characters.flatMap((id) =>
      cards.map((card) => `&character=${id}&action=force-contact&card=${card}&will=2`),
    ),
};

/** Reads every view that the document lists, and some items of every list. */
async function readEverything(caller, at: number) {
  const idsIn = async (list: string) => {
    const { body } = await caller.request('GET', `${list}?at=${at}&limit=3`);
    return (body.items ?? []).map((item) => item.id ?? item.number ?? item.seq);
  };
  const characters = (await caller.all(`/characters?at=${at}`)).map(({ id }) => id);
  const cards = await idsIn('/trump/cards');
  for (const { method, path } of operations()) {
    if (method !== 'GET' || !path.startsWith(CAMPAIGN) || /\/(stream|replay)$/.test(path)) continue;
    const rest = path.slice(CAMPAIGN.length);
    const fills = rest.includes('{') ? await idsIn(rest.split('/{')[0]) : [''];
    for (const fill of fills) {
      for (const extra of QUERIES[rest]?.(characters, cards) ?? ['']) {
        const query = `?${rest === '/diff' ? 'to' : 'at'}=${at}${extra}`;
        const { status } = await ask(caller, 'GET', path, { fill, query });
        expect([path, status < 500]).toEqual([path, true]);
      }
    }
  }
}

async function readThroughTime(gm, others) {
  const head = await gm.head();
  for (const part of [1 / 2, 1]) await readEverything(gm, Math.ceil(head * part));
  for (const caller of others) await readEverything(caller, head);
  const intents = (await gm.all('/commands')).map(({ name, schema }) => ({
    command: name,
    choices: Object.keys(schema.properties).slice(0, 2),
  }));
  await ask(gm, 'POST', `${CAMPAIGN}/offers`, { body: { intents: intents.slice(0, 100) } });
  for (const entry of await gm.streamed('/stream?after=0', head)) {
    contract.checkAs('Entry', entry);
    const { name, input: { redactable = [], ...recorded } = {} } = entry.command;
    const words = redactable.map((field) => [
      field,
      entry.events.find(({ data }) => field in data)?.data[field] ?? 'Erased',
    ]);
    const input = { ...recorded, ...Object.fromEntries(words) };
    if (`${CAMPAIGN}/commands/${name}` in contract.document.paths) contract.checkInput(name, input);
  }
}

describe('the OpenAPI document', () => {
  it('is the one in the package', () => {
    expect(contract.document).toEqual(JSON.parse(readFileSync('dist/openapi.json', 'utf8')));
  });

  it('has an operation for every command, and a member of the union for every event', () => {
    const commands = [...rulebook.commands.values()]
      .filter(({ internal, removedBy }) => !internal && !removedBy)
      .map(({ name }) => name);
    const documented = operations().flatMap(({ path }) => path.split('/commands/')[1] ?? []);
    expect(documented.sort()).toEqual(commands.sort());
    for (const union of ['Event', 'ListedEvent']) {
      const { mapping } = contract.document.components.schemas[union].discriminator;
      expect(Object.keys(mapping).sort()).toEqual([...rulebook.events.keys()].sort());
    }
  });

  it('leaves nothing untyped but what can be anything', () => {
    const untyped = (schema, place: string) => {
      if (schema.$ref?.endsWith('/AnyValue')) return [place];
      const parts = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? [])];
      return [
        ...Object.entries(schema.properties ?? {}).flatMap(([name, part]) =>
          untyped(part, `${place}.${name}`),
        ),
        ...parts.filter(Boolean).flatMap((part) => untyped(part, place)),
      ];
    };
    const answers = operations().map(({ operationId, responses }) => [
      operationId,
      responses[200]?.content['application/json']?.schema ?? { type: 'string' },
    ]);
    const schemas = [...Object.entries(contract.document.components.schemas), ...answers];
    expect(schemas.flatMap(([name, schema]) => untyped(schema, name)).sort()).toEqual([
      'Change.after',
      'Change.before',
      'CustomRecordInputDataList',
      'CustomRecordInputDataObject',
      'CustomRecordedData.data',
      'DescribedRuleSet.settings',
      'DescribedRuleSet.sheet',
      'DescribedView.query',
      'DescribedView.shape',
      'GetOffersInput.intents.input',
      'LedgerCorrectInput.input',
      'OfferedCommand.schema',
      'Restatement.events.data',
      'SentCommand.input',
    ]);
  });
});

describe('real responses fit the document, with no undeclared field or header', () => {
  it('over the demo campaigns, for the GM, a player and an observer', async () => {
    const demos = Object.values(JSON.parse(readFileSync(join(held.server.folder, 'demo-keys.json'), 'utf8')));
    expect(demos.length).toBeGreaterThan(0);
    for (const keys of demos) {
      const [gm, player, ...rest] = Object.values(keys).map((key) => held.server.caller(key));
      await readThroughTime(gm, [player, rest.at(-1)]);
    }
  });

  sweep('over a campaign played at random in every rule set', async () => {
    const games = readdirSync('test/support/moves').filter((file) => file !== 'moves.ts');
    const modules = await Promise.all(games.map((file) => import(`../support/moves/${file}`)));
    const moves = modules.flatMap((module) => Object.values(module).filter((one) => one['setup']));
    const table = await LedgerTable.create();
    await playAtRandom(table, moves, { seed: 7, steps: 900, timeTravelOdds: 0.03 });
    let exported = '';
    for await (const chunk of await exportLedger(await table.read('admin'))) exported += chunk;
    await table.close();

    const { body } = await ask(held.server.admin, 'POST', '/v1/imports', { body: exported });
    const gm = held.server.caller(body.key);
    const { key } = await gm.ok('POST', '/members', { name: 'Watcher', role: 'observer' });
    await readThroughTime(gm, [held.server.caller(key)]);
  });

  it('for every other route, and each kind of refusal', async () => {
    const { admin } = held.server;
    const statuses = [];
    const step = async (...request: Parameters<typeof ask>) => {
      const { status, body, headers } = await ask(...request);
      statuses.push(status);
      return { ...body, etag: headers.get('etag') };
    };
    const roll = `${CAMPAIGN}/commands/dice.roll`;
    const once = { body: { formula: 'd6' }, headers: { 'idempotency-key': 'one' } };

    await step(admin, 'GET', '/health');
    const gm = held.server.caller(
      (await step(admin, 'POST', '/v1/campaigns', { body: { name: 'Rest' } })).key,
    );
    await step(admin, 'GET', '/v1/campaigns');
    await step(gm, 'GET', '/v1/campaigns');
    await step(gm, 'POST', `${CAMPAIGN}/members`, { body: { name: 'Ana', role: 'player' } });
    await step(gm, 'POST', `${CAMPAIGN}/members/{id}/key`, { fill: 'ana' });
    await step(gm, 'DELETE', `${CAMPAIGN}/members/{id}`, { fill: 'ana' });
    await step(gm, 'POST', `${CAMPAIGN}/forks`, { body: { id: 'what-if' } });
    await step(gm, 'POST', `${CAMPAIGN}/forks/{id}/opening`, { fill: 'what-if' });
    await step(gm, 'GET', `${CAMPAIGN}/forks`);
    await step(gm, 'DELETE', `${CAMPAIGN}/forks/{id}/opening`, { fill: 'what-if' });
    await ask(admin, 'POST', '/v1/imports', { body: await admin.in(gm.campaign).get('/export') });
    await ask(gm, 'GET', '/v1/identity');
    await ask(admin, 'GET', '/v1/backups');
    await ask(gm, 'GET', `${CAMPAIGN}/denial`, { query: `?seq=1&hash=${'0'.repeat(64)}` });
    await step(gm, 'GET', '/v1/addresses');
    await ask(gm, 'GET', '/v1/rulesets');
    expect(statuses.splice(0)).toEqual([200, 201, 200, 200, 201, 201, 204, 201, 204, 200, 204, 200]);

    await step(gm, 'POST', `${CAMPAIGN}/commands/session.start`);
    await step(gm, 'POST', roll, once);
    await step(gm, 'POST', roll, once);
    await step(gm, 'GET', `${CAMPAIGN}/sessions/{number}/replay`, { fill: '1', query: '?speed=1000' });
    await step(gm, 'GET', `${CAMPAIGN}/sessions/{number}/replay`, { fill: '1', query: '?after=999' });
    const { etag } = await step(gm, 'GET', CAMPAIGN);
    await step(gm, 'GET', CAMPAIGN, { headers: { 'if-none-match': etag } });
    expect(statuses.splice(0)).toEqual([201, 201, 201, 200, 204, 200, 304]);

    await step(gm, 'POST', roll, { body: { formula: 'banana' } });
    await step(held.server.caller(`${gm.campaign}.00`), 'GET', CAMPAIGN);
    await step(gm, 'POST', '/v1/campaigns', { body: { name: 'Mine' } });
    await step(gm, 'GET', `${CAMPAIGN}/characters/{id}`, { fill: 'nobody' });
    await step(gm, 'POST', roll, { body: { formula: 'd6' }, query: '?expect=1' });
    await step(gm, 'POST', roll, { body: { note: 'x'.repeat(300_000) } });
    await step(gm, 'POST', roll, { ...once, body: { formula: 'd8' } });
    await step(admin, 'POST', '/v1/imports', { body: 'not an export\n' });
    expect(statuses.splice(0)).toEqual([400, 401, 403, 404, 409, 413, 422, 400]);

    const { id } = await admin.ok('POST', '/v1/campaigns', { name: 'Doomed' });
    for (const confirm of ['other', id, id])
      await step(admin.in(id), 'DELETE', CAMPAIGN, { query: `?confirm=${confirm}` });
    expect(statuses).toEqual([400, 204, 404]);

    const live = await fetch(gm.urlOf('/stream'), { headers: { authorization: `Bearer ${gm.key}` } });
    await live.body.cancel();
    contract.check('GET', `${CAMPAIGN}/stream`, {
      status: live.status,
      headers: live.headers,
      body: '',
      text: '',
    });
  });

  it('for extra keys and webhooks', async () => {
    const { gm } = await held.server.table();
    const keys = `${CAMPAIGN}/members/{id}/keys`;
    const issued = await ask(gm, 'POST', keys, { fill: 'ana', body: { name: 'Bot', commands: [] } });
    await ask(gm, 'GET', keys, { fill: 'ana' });
    contract.check(
      'DELETE',
      `${keys}/{key}`,
      await gm.request('DELETE', `/members/ana/keys/${issued.body.id}`),
    );

    const code = await ask(gm, 'POST', keys, {
      fill: 'ana',
      body: { name: 'Chat', commands: [], code: true },
    });
    for (const status of [201, 403])
      expect((await ask(held.server.caller(code.body.key), 'POST', `${CAMPAIGN}/key`)).status).toBe(status);
    await ask(gm, 'GET', keys, { fill: 'ana' });

    const webhooks = `${CAMPAIGN}/webhooks`;
    const { url } = listening.receiver.inbox(() => 410);
    const { id: fill } = (await ask(gm, 'POST', webhooks, { body: { url } })).body;
    await gm.send('dice.roll', { formula: 'd6' });
    await until(async () => (await ask(gm, 'GET', `${webhooks}/{id}`, { fill })).body.state === 'paused');
    await ask(gm, 'GET', webhooks);
    for (const action of ['test', 'resume']) await ask(gm, 'POST', `${webhooks}/{id}/${action}`, { fill });
    expect((await ask(gm, 'DELETE', `${webhooks}/{id}`, { fill })).status).toBe(204);
  });

  it("for a stream's messages", async () => {
    const { gm } = await held.server.table();
    for (const command of ['session.start', 'session.end']) await gm.send(command);
    const messages = [];
    createParser({ onEvent: (message) => messages.push(message) }).feed(
      await gm.get('/sessions/1/replay?speed=1000'),
    );
    expect(messages.map(({ event }) => event)).toEqual([undefined, undefined, 'end']);
    const check = (message) => contract.checkMessage(`${CAMPAIGN}/sessions/{number}/replay`, message);
    messages.forEach(check);
    expect(() => check({ id: '1', data: '{}' })).toThrow(/required property/);
  });

  it('for the imports from other tools, and their dry runs', async () => {
    const { gm } = await held.server.table();
    const files = {
      characters: 'Name,HP,Dex,Gold,Class\nMirela,7/9,2,5,Bard',
      log: foundryLines(manyRolls(501)),
    };
    for (const [path, body] of Object.entries(files)) {
      expect(
        (await ask(gm, 'POST', `${CAMPAIGN}/imports/${path}`, { body, query: '?dryRun=true' })).status,
      ).toBe(200);
      expect((await ask(gm, 'POST', `${CAMPAIGN}/imports/${path}`, { body })).status).toBe(201);
      expect((await ask(gm, 'POST', `${CAMPAIGN}/imports/${path}`, { body: '{"a":\n' })).status).toBe(400);
    }
    for (const path of ['entries', 'stats/luck']) await ask(gm, 'GET', `${CAMPAIGN}/${path}`);
  });

  it('for every command sent with no input, accepted or not', async () => {
    const { gm } = await held.server.table();
    const commands = operations().filter(({ path }) => path.includes('/commands/'));
    for (const { path, requestBody } of commands) {
      const { status } = await ask(gm, 'POST', path, { body: {} });
      expect([path, status]).toEqual([path, requestBody.required ? 400 : expect.any(Number)]);
      expect(status).toBeLessThan(500);
      if (path.endsWith('/campaign.archive')) await gm.send('campaign.archive', { archived: false });
    }
  });

  it('and the tests above saw every route but the commands succeed', () => {
    const routes = operations().map(({ method, path }) => `${method} ${path}`);
    expect(routes.filter((route) => !route.includes('/commands/') && !contract.succeeded.has(route))).toEqual(
      [],
    );
  });
});

describe('the check itself', () => {
  it('refuses an extra field, a missing one, an unknown event and an undeclared header', async () => {
    const { gm } = await held.server.table();
    const response = await gm.request('POST', '/commands/dice.roll', { formula: 'd6' });
    const [event] = response.body.events;
    const check = (changes) => () =>
      contract.check('POST', `${CAMPAIGN}/commands/dice.roll`, { ...response, ...changes });
    const withEvent = (changes) => check({ body: { ...response.body, events: [{ ...event, ...changes }] } });

    expect(withEvent({})).not.toThrow();
    expect(withEvent({ data: { ...event.data, secret: 1 } })).toThrow(/"additionalProperty":"secret"/);
    expect(withEvent({ data: { ...event.data, total: undefined } })).toThrow(/required property 'total'/);
    expect(withEvent({ type: 'dice.eaten' })).toThrow(/dice\.eaten/);
    expect(check({ headers: new Headers([...response.headers, ['ledger-secret', '1']]) })).toThrow(
      /undeclared header/,
    );
  });
});
