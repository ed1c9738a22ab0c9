import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ADMIN_KEY, withServer } from '@test/server';
import { exampleFaults, operationsIn, schemaFaults } from './faults.js';

const GAMES = ['heist.js', 'odd-shapes.js'].flatMap((file) => ['--rules', resolve('test/support', file)]);
const held = withServer({ inProcess: false, backups: false, args: GAMES });
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
let document;

beforeAll(async () => void (document = await held.server.caller().get('/openapi.json')));

describe('the OpenAPI document of a server with outside games', () => {
  it('gives each schema a type, and each union named members and a discriminator where it can', () => {
    expect(schemaFaults(document)).toEqual([]);
  });

  it('has an example that fits for each JSON body, CSV, stream and required parameter', () => {
    expect(exampleFaults(document)).toEqual([]);
  });

  it('names a member by its place and by what sets it apart', () => {
    const { schemas } = document.components;
    const membersOf = (name: string) =>
      (schemas[name].oneOf ?? schemas[name].anyOf).map(({ $ref }) => $ref.split('/')[3]);
    const odd = (field: string) =>
      membersOf(`GetOddAlmanacResponse${field}`).map((name) => name.split('Response')[1]);
    expect(membersOf('Audience')).toEqual(['AudienceEveryone', 'AudienceObject']);
    expect(membersOf('AtParameter')).toEqual(['AtParameterInteger', 'AtParameterDateTime']);
    expect(odd('Weather')).toEqual(['WeatherClearSky', 'WeatherStorm']);
    expect(odd('Haul')).toEqual(['HaulWithFish', 'HaulWithBoot']);
    expect(odd('Depth')).toEqual(['DepthInteger', 'DepthBottomless']);
  });

  it('keeps each name that it has without them, for the same schema', () => {
    const alone = JSON.parse(readFileSync('dist/openapi.json', 'utf8')).components.schemas;
    const changed = Object.keys(alone).filter(
      (name) => JSON.stringify(alone[name]) !== JSON.stringify(document.components.schemas[name]),
    );
    // These list the games, or their events, settings, sheets or codes.
    expect(changed.sort()).toEqual([
      'CampaignConfigureInput',
      'Character',
      'ChosenSettings',
      'CreateCampaignInput',
      'Event',
      'ListedEvent',
      'ProblemCode',
      'Settings',
    ]);
  });

  it('shows for each command an input that is not malformed', async () => {
    const { gm } = await held.server.table({ rulesets: ['trump', 'donnerjack', 'ethnis', 'heist'] });
    const commands = operationsIn(document).filter(({ path }) => path.includes('/commands/'));
    const exampleFor = ({ requestBody }) => requestBody.content['application/json'].example;
    const malformed = [];
    for (const name of ['Corwin', 'Brand'])
      await gm.send('character.create', { name, hitPoints: 40, xp: 700 });
    for (const command of commands) {
      const name = command.path.split('/').at(-1);
      const { status, body } = await gm.request('POST', `/commands/${name}`, exampleFor(command));
      if (status === 400) malformed.push(`${name}: ${body.detail}`);
      // The next command must find the campaign as it was.
      if (status === 201) await gm.request('POST', '/commands/ledger.undo', { entry: body.seq });
    }
    expect(malformed).toEqual([]);
  });
});

describe('the examples of answers', () => {
  const bodiesOf = (mediaType: string) =>
    operationsIn(document).flatMap(({ operationId, path, responses }) => {
      const media = (responses[200] ?? responses[201])?.content?.[mediaType];
      return media ? { operationId, path, ...media } : [];
    });
  const madeUp = (id: string, mediaType = 'application/json') =>
    bodiesOf(mediaType).find(({ operationId }) => operationId === id).examples.madeUp.value;

  it('say so if they are made up, or of another command', () => {
    const bodies = bodiesOf('application/json');
    const plain = bodies.filter(({ example, schema }) => example ?? (schema.examples && !schema.$comment));
    expect(plain.map(({ operationId }) => operationId).sort()).toEqual(['getEntry', 'sendDiceRoll']);
    const damage = bodies.find(({ operationId }) => operationId === 'sendCharacterDamage');
    expect(damage.examples).toEqual({ anotherCommand: { $ref: '#/components/examples/AnotherCommand' } });
    expect(document.components.examples.AnotherCommand.summary).toContain('another command, dice.roll');
  });

  it('give the statistics that the server gives for the same roll', async () => {
    const { gm } = await held.server.table();
    await gm.send('character.create', { name: 'Corwin', player: 'ana' });
    await gm.send('dice.roll', { character: 'corwin', formula: '1d20+5', rolled: { roll: [9] } });
    expect(madeUp('getDiceStats')).toEqual(await gm.get('/stats/dice'));
    expect(madeUp('getDiceStats', 'text/csv')).toBe(await gm.get('/stats/dice?format=csv'));
    const [roller] = (await gm.get('/stats/luck')).rollers;
    expect(madeUp('getLuck').rollers).toEqual([
      { ...roller, name: 'Ana', years: [{ ...roller.years[0], year: 2026 }] },
    ]);
  });

  it('have the columns of the real CSV', async () => {
    const { gm } = await held.server.table({ rulesets: ['trump', 'donnerjack', 'ethnis', 'heist'] });
    await gm.send('character.create', { name: 'Corwin', hitPoints: 40 });
    const header = (csv: string) => csv.split('\r\n')[0];
    const compared = [];
    for (const { operationId, path, examples } of bodiesOf('text/csv')) {
      const [, inCampaign] = path.replace('{id}', 'corwin').split('{campaign}');
      const caller = inCampaign ? gm : held.server.caller(ADMIN_KEY);
      const { status, text } = await caller.request('GET', `${inCampaign ?? path}?format=csv`);
      if (status !== 200) continue;
      // The keys of a record, such as a sheet's stats, add columns at the end.
      expect(`${operationId} ${header(examples.madeUp.value)},`).toContain(`${operationId} ${header(text)},`);
      compared.push(operationId);
    }
    expect(compared).toEqual(
      expect.arrayContaining([
        'listEvents',
        'getLuck',
        'getBackups',
        'listCharacters',
        'getStash',
        'getOddAlmanac',
      ]),
    );
  });
});

describe('the checks themselves', () => {
  const tagged = (kind: string) => ({
    type: 'object',
    required: ['kind'],
    properties: { kind: { type: 'string', const: kind } },
  });
  const around = (media) => ({
    paths: {
      '/pet': {
        get: {
          operationId: 'getPet',
          parameters: [],
          responses: { 200: { content: { 'application/json': media } } },
        },
      },
    },
    components: { schemas: { Cat: tagged('cat'), Dog: tagged('dog') } },
  });

  it.each([
    ['.age has no type', { type: 'object', properties: { age: { description: 'Its age' } } }],
    [' is a list with no type of item', { type: 'array' }],
    [' has a member with no name', { anyOf: [ref('Cat'), { type: 'string' }] }],
    [' has a member with no name', { type: ['string', 'number'] }],
    [' has no discriminator', { oneOf: [ref('Cat'), ref('Dog')] }],
  ])('find that a schema%s', (fault, schema) => {
    expect(schemaFaults(around({ schema }))).toEqual([`getPet 200 application/json${fault}`]);
  });

  it.each([
    ['has no example', {}],
    [
      '200 application/json has a wrong example: data/kind must be equal to constant',
      { example: { kind: 'dog' } },
    ],
  ])('find that an operation %s', (fault, example) => {
    expect(exampleFaults(around({ schema: ref('Cat'), ...example }))).toEqual([`getPet ${fault}`]);
  });
});
