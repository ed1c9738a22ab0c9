// Follows docs/adding-a-rule-set.md from an empty folder, on the installed tarball. Each test goes on from the one before.
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seatingOf } from '@test/amber';
import { describeInBrowser, withBrowser } from '@test/browser';
import { guideFiles, guideSteps } from '@test/rule-set-guide';
import { Table } from '@test/table';
import { button, isGone, Seat, shows } from '../browser/seat.js';
import { Author } from './author.js';

jest.setTimeout(600_000);

const NAN = { character: 'nan', wreck: 'gull' };

let author: Author;
let table: Table;
/** The entry of a search that rolled a 6 under the first version. */
let firstSix: number;
const followed = [];

function follow(section: string) {
  followed.push(section);
  return author.follow(section);
}

const answersIn = (printed: string) =>
  printed
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

/** The counts that `node --test` ends with, in whichever form this Node prints them. */
const testsIn = (printed: string) => /\bpass (\d+)\n.*\bfail (\d+)\n/.exec(printed).slice(1).map(Number);

const search = (faces: number[], more = {}) =>
  table.ana.send('lowtide.search', { ...NAN, rolled: { search: faces }, ...more });

const haulOfGull = async () => (await table.eye.get('/lowtide/wrecks/gull')).haul.current;

async function verify(flags: string) {
  writeFileSync(join(author.folder, 'export.jsonl'), (await table.admin.request('GET', '/export')).text);
  return author.run(`npx campaign-ledger verify export.jsonl ${flags}`);
}

beforeAll(() => (author = new Author()).getTarball());
afterAll(() => author.leave());

it('installs, with the page and the example', async () => {
  await follow('An empty folder');
  const shipped = [
    'docs/adding-a-rule-set.md',
    ...Object.keys(guideFiles()).map((file) => `examples/lowtide/${file}`),
  ];
  const isThere = (file) => existsSync(join(author.folder, 'node_modules/campaign-ledger', file));
  expect(shipped.filter((file) => !isThere(file))).toEqual([]);
});

it('serves a first command', async () => {
  await follow('A first command');
  const [entry, wreck] = answersIn(await follow('Serving it'));
  expect(entry.events[0].text).toBe('The ebb uncovers Merry Widow');
  expect(wreck).toMatchObject({ status: 'beached', haul: { current: 0, max: 4 } });
});

it('rolls a pool, and fills the clocks', async () => {
  const [, , wreck, nan] = answersIn(await follow('Dice, a sheet and a house rule'));
  expect(wreck).toMatchObject({ haul: { current: 2, max: 4 }, tide: { current: 2, max: 6 } });
  expect(nan.lowtide).toEqual({ breath: 2 });
});

it("passes the game's own tests", async () => {
  expect(testsIn(await follow('Testing it'))).toEqual([4, 0]);
  expect(testsIn(await follow('A secret'))).toEqual([7, 0]);
});

it('projects the play from before the projection', async () => {
  const [, hauls] = answersIn(await follow('A projection'));
  expect(hauls.items).toEqual([{ character: 'nan', searches: 1, haul: 2 }]);
});

it('has types that take a test in TypeScript, and turn down an undeclared refusal', async () => {
  const source = `import { ending, refuse } from 'campaign-ledger/rules';
    import { checkGame, RulesTable } from 'campaign-ledger/testing';
    import lowtide from './src/index.js';
    import { wreckEnded } from './src/wrecks.js';
    export const checked: Promise<void> = checkGame(new RulesTable([lowtide, 'trump']));
    export const ended: { finish(...given: never[]): { status: 'lost' | 'salvaged' } | undefined }[] = [
      ending(wreckEnded, ({ name }) => ({ status: name ? 'lost' : 'salvaged' })),
    ];
    // @ts-expect-error
    new RulesTable(['amber']);
    // @ts-expect-error
    export const undeclared = () => refuse('out-of-luck', '');`;
  writeFileSync(join(author.folder, 'typed.ts'), source);
  const strictly =
    '--ignoreConfig --noEmit --strict --experimentalDecorators --module nodenext --target es2023';
  expect(await author.run(`npx tsc ${strictly} typed.ts && rm typed.ts`)).toBe('');
});

it('is played through the API, and keeps its secret', async () => {
  table = await Table.create(author, {
    rulesets: ['lowtide'],
    settings: { tableDice: 'all', lowtide: { breath: 2 } },
  });
  await table.gm.send('character.create', { name: 'Nan', player: 'ana' });
  await table.gm.send('lowtide.beach', { id: 'gull', name: 'Gull', haul: 12, tide: 12 });
  await table.gm.send('lowtide.stow', { wreck: 'gull', cargo: 'brandy' });
  expect((await table.ana.get('/awaited')).awaited).toMatchObject([
    { command: 'lowtide.search', input: NAN },
  ]);
  expect(await table.ben.refused('lowtide.peek', NAN)).toMatchObject({
    status: 403,
    code: 'not-your-character',
  });

  expect(await table.ana.all('/lowtide/holds')).toEqual([]);
  await table.ana.send('lowtide.peek', NAN);
  expect(await table.ana.all('/lowtide/holds')).toEqual([{ id: 'gull', name: 'Gull', cargo: 'brandy' }]);
  for (const path of ['/lowtide/holds', '/events', '/events?q=brandy', '/export'])
    expect((await table.ben.request('GET', path)).text).not.toContain('brandy');
  expect((await table.ana.request('GET', '/export')).text).toContain('brandy');

  expect(await table.ana.refused('lowtide.search', { ...NAN, breath: 2 })).toMatchObject({
    status: 409,
    code: 'out-of-breath',
    detail: 'Nan has 1 Breath, and needs 2.',
  });
  // The server's dice go to another wreck, so that the Gull's clocks can be worked by hand.
  await table.gm.send('lowtide.beach', { id: 'tern', name: 'Tern', haul: 12, tide: 12 });
  const { events } = await table.ana.send('lowtide.search', { ...NAN, wreck: 'tern', breath: 1 });
  expect(events[1].data).toMatchObject({ formula: '3d6', source: 'server' });
  await table.ana.send('character.rest', { character: 'nan', kind: 'short' });
  expect((await table.ben.get('/characters/nan')).lowtide).toEqual({ breath: 2 });

  await search([5, 2]);
  ({ seq: firstSix } = await search([6, 1]));
  expect(await table.eye.get('/lowtide/wrecks/gull')).toMatchObject({
    haul: { current: 2 },
    tide: { current: 3 },
  });
});

it("keeps an NPC's Breath from the players", async () => {
  const { gm, ana } = await Table.create(author, { rulesets: ['lowtide'] });
  await gm.send('character.create', { name: 'Rook', kind: 'npc' });
  await gm.send('lowtide.beach', { id: 'gull', name: 'Gull', haul: 12, tide: 12 });
  await gm.send('lowtide.search', { character: 'rook', wreck: 'gull', breath: 2 });
  await gm.send('character.rest', { character: 'rook', kind: 'short' });
  const told = async (caller) => (await caller.all('/events?type=lowtide.*,dice.*')).map(({ type }) => type);
  expect(await told(ana)).toEqual(['lowtide.beached', 'lowtide.searched']);
  expect(await told(gm)).toHaveLength(5);
});

describeInBrowser('on the page', () => {
  const held = withBrowser();
  const tile = (seat: Seat, panel: string) => seat.panel(panel).getByRole('listitem', { name: 'Petrel' });

  it('is played from its tab, and keeps its secret', async () => {
    const sands = await Table.create(author, { rulesets: ['lowtide'] });
    await sands.gm.send('character.create', { name: 'Nan', player: 'ana' });
    const errors = [];
    const [gm, ana, ben] = await Promise.all(
      [sands.gm, sands.ana, sands.ben].map(async ({ key }) => {
        const seat = new Seat(await held.browser.newPage({ reducedMotion: 'reduce' }));
        await seat.page.on('pageerror', (error) => errors.push(error)).goto(`${author.url}/#key=${key}`);
        await seat.tab('Low Tide');
        return seat;
      }),
    );

    await gm.ask('Beach', { Name: 'Petrel', Haul: 6, Tide: 12 });
    await gm.ask('Stow', { Cargo: 'brandy' }, tile(gm, 'Wrecks'));
    await shows(tile(ben, 'Wrecks'), 'Haul 0/6 Tide 0/12');
    expect(await ana.html()).not.toContain('brandy');
    await ana.ask('Peek', {}, tile(ana, 'Wrecks'));
    await shows(tile(ana, 'Holds'), 'brandy');
    await shows(ben.panel('Sheets'), 'Nan Breath 2');

    await ana.ask('Search', {}, ana.panel('Waiting for you'));
    await shows(ben.feed.first(), /Nan.? hauls \d, and the tide rises \d/);
    await shows(ben.panel('Hauls'), /Nan 1 \d/);
    await button(ben.page, 'Checked on this device').waitFor();
    expect(await ben.html()).not.toContain('brandy');

    await gm.press('Undo');
    await shows(tile(ben, 'Wrecks'), 'Haul 0/6 Tide 0/12');
    const [petrel] = await sands.gm.all('/lowtide/wrecks');
    const twoFives = { character: 'nan', wreck: petrel.id, rolled: { search: [5, 5] } };
    for (let count = 0; count < 3; count++) await sands.gm.send('lowtide.search', twoFives);
    await shows(ben.feed.first(), 'Out of Petrel comes brandy');
    await isGone(ana.panel('Waiting for you'));
    await sands.gm.send('lowtide.beach', { name: 'Petrel' });
    expect(await sands.gm.get(`/lowtide/wrecks/${petrel.id}`)).toMatchObject({ status: 'salvaged' });
    expect(errors).toEqual([]);
  });
});

it('changes a rule, and verifies the play on both sides of it', async () => {
  cpSync(join(author.folder, 'dist'), join(author.folder, 'first-version'), { recursive: true });
  const [entry, report] = answersIn(await follow('Changing a rule'));
  expect(entry.events.slice(1).map(({ text }) => text.replace(/[\u2066-\u2069]/g, ''))).toEqual([
    'Nan hauls 2, and the tide rises 1',
    'Merry Widow is salvaged',
    'Out of Merry Widow comes a crate of oranges',
  ]);
  expect(report).toMatchObject({ sound: true, unchecked: 0 });
});

it('undoes and redoes across the change, with each 6 counted by its own version', async () => {
  await search([6, 2]);
  expect(await haulOfGull()).toBe(4);
  await table.gm.send('ledger.undo', { entry: firstSix });
  expect(await haulOfGull()).toBe(3);
  await table.gm.send('ledger.redo');
  expect(await haulOfGull()).toBe(4);
  // This has the first 6 decided again. By the new rule it would come out otherwise, and block the undo.
  await table.gm.send('ledger.undo', { entry: firstSix - 2 });
  expect(await haulOfGull()).toBe(3);

  const adopted = await table.eye.all('/events?type=campaign.rules-adopted');
  expect(adopted.map(({ data }) => data.version)).toEqual([1, 2]);
  expect(JSON.parse(await verify('--rules . --json'))).toMatchObject({
    sound: true,
    unchecked: 0,
    draws: { checked: 1, unchecked: 0, entered: 3 },
  });
});

it.each([
  ['without the game', [], 'the game lowtide (version 2 or later)'],
  [
    'with its first version',
    ['--rules', 'first-version/index.js'],
    'version 2 of the game lowtide (version 1 is loaded)',
  ],
])('says what is missing when started %s, and harms nothing', async (_, flags, needed) => {
  const paths = ['/export', '/lowtide/wrecks', '/lowtide/holds', '/lowtide/hauls', '/characters', '/events'];
  const fetchAll = () =>
    Promise.all([table.gm, table.ana, table.ben].flatMap((caller) => paths.map((path) => caller.get(path))));
  const before = await fetchAll();

  await author.serve(...flags);
  const missing = { status: 503, code: 'rules-missing', detail: expect.stringContaining(needed) };
  for (const path of ['/characters', '/lowtide/wrecks'])
    expect((await table.ana.request('GET', path)).body).toMatchObject(missing);
  expect(await table.gm.refused('dice.roll', { formula: '1d6' })).toMatchObject(missing);
  expect(await table.gm.refused('lowtide.beach', { name: 'Skua' })).toMatchObject(missing);
  expect(await table.gm.refused('ledger.undo')).toMatchObject(missing);
  expect(await table.gm.get('/export')).toEqual(before[0]);
  const report = await verify(flags.join(' '));
  expect(report).toMatch(/^Sound: .*Dice: 1 draw made again/s);
  expect(report).toContain(`Lacking: ${needed}`);

  await author.serve('--rules', '.');
  expect(await fetchAll()).toEqual(before);
});

it('is packed, and served by its name', async () => {
  await follow('Sharing it');
  const host = join(author.home, 'host');
  await author.run(
    `mkdir ../host && cd ../host && echo '{}' > package.json && npm install ../lowtide/lowtide-1.0.0.tgz`,
  );
  expect(existsSync(join(host, 'node_modules/campaign-ledger'))).toBe(false);
  await author.serveFrom(host, '--store', '../lowtide/data/ledger.db', '--rules', 'lowtide');
  await search([6, 6]);
  expect(await haulOfGull()).toBe(7);
});

it('serves a read model, and a house rule on Trump', async () => {
  await follow('A read model alone');
  const [, , purchases] = answersIn(await follow('A house rule on one of our games'));
  expect(purchases.items).toMatchObject([{ character: 'nan', amount: 20, reason: 'swimming' }]);

  const afterCall = async (face: number) => {
    const { gm, eye } = await Table.create(author, { rulesets: ['trump', 'shadow'] });
    for (const [command, input] of seatingOf()) await gm.send(command, input);
    const call = { character: 'corwin', card: 'corwin-eric', rolled: { shadow: [face] } };
    return { last: (await gm.send('trump.call', call)).events.at(-1).type, head: await eye.head() };
  };
  const [one, two] = [await afterCall(1), await afterCall(2)];
  expect([one.last, two.last]).toEqual(['shadow.noticed', 'ledger.blank']);
  expect(one.head).toBe(two.head);
});

it('has followed every section of the page that has steps, in order', () => {
  expect(followed).toEqual([...new Set(guideSteps().map(({ section }) => section))]);
});
