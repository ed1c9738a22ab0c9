import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Checkout } from '@test/checkout';
import { runProgram } from '@test/server';
import { exporting, withModules } from './modules.js';

const { folder, write } = withModules();

write('game.js', exporting('pots()'));
write('unbuilt/package.json', '{"name": "unbuilt", "type": "module", "exports": "./dist/index.js"}');
write('by main/package.json', '{"type": "module", "main": "dist/game.js"}');
write('by main/dist/game.js', exporting('pots()'));
write(
  'node_modules/@table/pots/package.json',
  '{"name": "@table/pots", "type": "module", "exports": {"import": "./game.js"}}',
);
write('node_modules/@table/pots/game.js', exporting('pots()'));
write(
  'node_modules/campaign-ledger/package.json',
  '{"type": "module", "exports": {"./rules": "./other.js"}}',
);
write('node_modules/campaign-ledger/other.js', 'throw new Error("Another copy");');

/** It loads the rules, and then finds no such file. */
const load = async (...modules: string[]) =>
  (await runProgram(['verify', 'nothing', ...modules.flatMap((one) => ['--rules', one])], { cwd: folder }))
    .stderr;

it.each([
  ['./game.js'],
  ['game.js', ' ./game.js '],
  ['by main/'],
  ['@table/pots'],
  ['node_modules/@table/pots'],
  [''],
])("loads %s, with the server's own copy of the package", async (...modules) =>
  expect(await load(...modules.filter((one) => typeof one === 'string'))).toMatch(/^Cannot read nothing/),
);

const renamed = (name: string) =>
  `({ name: '${name}', title: 'X', definitions: [pots().definitions.find((one) => one.defines === 'view')] })`;

it.each([
  ['gone.js', undefined, 'There is no file or folder'],
  ['not-installed', undefined, "Cannot find package 'not-installed'"],
  ['typed.ts', '', 'It is TypeScript. Compile it'],
  ['old.cjs', 'exports.default = {};', 'It is CommonJS'],
  ['named.js', 'export const game = {};', 'It has no default export'],
  ['crashing.js', 'export default nothing.here;', /nothing is not defined\n.*crashing\.js:1/],
  ['function.js', exporting('pots'), 'must be a rule set'],
  ['capital.js', exporting(`{ ...pots(), name: 'My Pots' }`), 'Its name must be lower-case words'],
  ['versioned.js', exporting(`{ ...pots(), version: 2 }`), 'Its version is not to be given'],
  ['trump.js', exporting(renamed('trump')), 'The name "trump" is taken'],
  ['dice.js', exporting(renamed('dice')), 'The name "dice" is taken'],
  [
    'foreign.js',
    exporting(`pots(1, ({ say }) => ({ say: { ...say, name: 'dice.boast' } }))`),
    'The name "dice.boast" must be "pots."',
  ],
  [
    'slice.js',
    exporting(`pots(1, ({ said }) => ({ own: rules.slice('table', {}).on(said, (one) => one) }))`),
    'The name "table" must be',
  ],
  [
    'misspelt.js',
    exporting(`pots(1, { one: rules.reaction('trump.cal', () => undefined) })`),
    'It reacts to "trump.cal"',
  ],
  [
    'keys.js',
    exporting(`pots(1, { one: rules.reaction('member.revoke', () => undefined) })`),
    'no command that a game may add to',
  ],
  [
    'unlisted.js',
    exporting(`pots(1, ({ pot }) => ({ one: pot.on('pots.lost', (own) => own) }))`),
    'It follows the event "pots.lost"',
  ],
  [
    'words.js',
    exporting(`pots(1, { one: rules.reaction('note.add', () => undefined) })`),
    'no command that a game may add to',
  ],
  [
    'hearing.js',
    exporting(`pots(1, ({ pot }) => ({ one: pot.on('custom.recorded', (own) => own) }))`),
    'No slice or policy may follow custom.recorded',
  ],
  [
    'seats.js',
    exporting(`pots(1, ({ pot }) => ({ one: pot.on('member.revoked', (own) => own) }))`),
    'may follow member.revoked',
  ],
  [
    'settings.js',
    exporting(`pots(1, { one: rules.reaction('campaign.configure', () => undefined) })`),
    'no command that a game may add to',
  ],
  [
    'made-up.js',
    exporting(`pots(1, { one: { defines: 'spell' } })`),
    'was not made by campaign-ledger/rules',
  ],
  ['constructor.js', exporting(renamed('constructor')), 'JavaScript keeps for itself'],
  ['typo.js', 'export default {;', /Unexpected token.*run: node .*typo\.js/],
  ['unbuilt', undefined, 'Has the package been built?'],
  [
    'twins.js',
    exporting(`pots(1, ({ paid }) => ({ one: rules.slice('pots', 0).on(paid, () => 1) }))`),
    'Two slices are called "pots"',
  ],
  [
    'account.js',
    exporting(`pots(1, { one: rules.account({ name: 'pots.coins', events: [] }) })`),
    'The server puts "pots." before it',
  ],
  [
    'query.js',
    exporting(`pots(1, () => {
      class Query {}
      rules.OptionalField(rules.flag, 'Which')(Query.prototype, 'format');
      return { one: rules.view({ path: 'decks', summary: 'Decks', shape: rules.z.int(), query: Query, show: () => 1 }) };
    })`),
    'The query of decks cannot have a field called "format"',
  ],
  ['total.js', exporting(`{ ...pots(), totals: ['xpSpent'] }`), 'The total "xpSpent" is taken'],
])('says what is wrong with %s', async (name, text, says) => {
  if (text !== undefined) write(name, text);
  expect(await load(name)).toMatch(says);
});

it('refuses two games of one name', async () => {
  expect(await load('game.js', '@table/pots')).toContain('The name "pots" is taken');
});

it.each([
  [renamed('sessions'), 'The API has that name already'],
  [renamed('xp'), /name .*(taken|already)/],
  [
    `pots(1, ({ potView }) => ({ potView: { ...potView, shape: potView.shape.meta({ id: 'Clock' }) } }))`,
    /the shapes of pots in OpenAPI.*Clock/,
  ],
])(
  'does not start, or make a store, with a rule set that would clash in the API (%#)',
  async (game, says) => {
    const host = new Checkout();
    const { code, stderr } = await host.run(
      'serve',
      '--port',
      '0',
      '--rules',
      write('clash.js', exporting(game)),
      '--rules',
      write('innocent.js', exporting(renamed('innocent'))),
    );
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(says) });
    expect(existsSync(host.store)).toBe(false);
  },
);

it('lays a table for the game in the demo, and describes it in OpenAPI', async () => {
  const host = await new Checkout().start('demo', '--rules', join(folder, 'game.js'));
  expect(host.output.stdout).toContain('Pots is loaded: pots, version 1');
  const player = host.caller(/Wren's player .*#key=(\S+)/.exec(host.output.stdout)[1]);
  expect((await player.get('')).rulesets).toEqual(['trump', 'pots']);
  await player.send('pots.spin', { character: 'wren' });
  const { paths, components } = await player.get('/openapi.json');
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(
      ['commands/pots.spin', 'pots/rigs/{id}', 'pots/totals'].map(
        (path) => `/v1/campaigns/{campaign}/${path}`,
      ),
    ),
  );
  expect(components.schemas.ProblemCode.enum).toContain('pot-full');
});
