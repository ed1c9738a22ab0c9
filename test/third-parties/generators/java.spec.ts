// Makes a Java client with openapi-generator-plus, compiles all of it untouched, and runs java/Evening.java on it.
// The libraries are Debian's. The three classes in java/stand-ins stand in for those that Debian lacks.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { findProgram } from '@test/installed';
import { blocksIn } from '@test/manual';
import { ADMIN_KEY, scratchFolder, withServer } from '@test/server';
import { until } from '../until.js';

const JARS = [
  ...['jackson-annotations', 'jackson-core', 'jackson-databind', 'jackson-module-jaxb-annotations'],
  ...['jackson-jaxrs-base', 'jackson-jaxrs-json-provider', 'swagger-annotations'],
  ...['jaxrs-api', 'jaxb-api', 'javax.activation', 'geronimo-annotation-1.3-spec'],
  ...[
    'resteasy-client',
    'resteasy-jaxrs',
    'jboss-logging',
    'httpclient',
    'httpcore',
    'commons-io',
    'commons-logging',
  ],
].map((name) => `/usr/share/java/${name}.jar`);

const GAMES = ['heist.js', 'odd-shapes.js'].flatMap((file) => ['--rules', resolve('test/support', file)]);
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

const javac = findProgram('A JDK', 'LEDGER_TEST_JAVAC', ['javac'], JARS);

const sourcesIn = (folder: string) =>
  readdirSync(folder, { recursive: true }).flatMap((file) =>
    file.endsWith('.java') ? resolve(folder, file) : [],
  );

/** `dice.rolled` gives `DiceRolled`. */
const className = (type: string) => type.replace(/(?:^|[.-])(.)/g, (_, letter) => letter.toUpperCase());

javac.describe('a Java client from openapi-generator-plus', () => {
  const held = withServer({ inProcess: false, backups: false, command: 'demo', args: GAMES });
  let folder: string;
  let demoKeys: string[];
  let seen;

  async function run(program: string, args: string[]) {
    const { stdout } = await promisify(execFile)(program, args, { cwd: folder, maxBuffer: 2 ** 26 }).catch(
      (failed) => {
        throw new Error(`${program} failed:\n${failed.stdout}${failed.stderr}`.slice(0, 6000));
      },
    );
    return stdout;
  }

  beforeAll(async () => {
    folder = scratchFolder();
    await until(() => held.server.output.stdout.includes('#key='));
    const demos = Object.values(JSON.parse(readFileSync(join(held.server.folder, 'demo-keys.json'), 'utf8')));
    demoKeys = demos.flatMap((keys) => Object.values(keys).slice(0, 2));

    writeFileSync(
      join(folder, 'openapi.json'),
      JSON.stringify(await held.server.caller().get('/openapi.json')),
    );
    // Debian's Bean Validation is for Jakarta, and its RESTEasy is not.
    writeFileSync(
      join(folder, 'client.yml'),
      `${blocksIn('docs/other-languages.md', 'yaml')[0]}\nuseBeanValidation: false\n`,
    );
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    await run(resolve('node_modules/.bin/openapi-generator-plus'), ['-c', 'client.yml']);

    const sources = [join(folder, 'client'), 'test/third-parties/generators/java'].flatMap(sourcesIn);
    writeFileSync(join(folder, 'sources'), sources.map((path) => JSON.stringify(path)).join('\n'));
    const classPath = ['-cp', ['classes', ...JARS].join(delimiter)];
    const options = [
      ...QUICK_START.map((flag) => `-J${flag}`),
      '-proc:none',
      '-encoding',
      'UTF-8',
      '-d',
      'classes',
    ];
    await run(javac.executablePath(), [...options, ...classPath, '@sources']);
    const java = join(dirname(javac.executablePath()), 'java');
    seen = JSON.parse(
      await run(java, [
        ...QUICK_START,
        '-Dfile.encoding=UTF-8',
        ...classPath,
        'Evening',
        held.server.url,
        ADMIN_KEY,
        ...demoKeys,
      ]),
    );
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it('sends commands, and reads a sheet as it is and as it was', () => {
    expect(seen).toMatchObject({ total: 21, sides: [20, 'F'], hitPoints: 32, hitPointsBefore: 40 });
  });

  it('reads a refusal', () => {
    expect(seen.refusal).toBe('409 not-enough-xp');
  });

  it('gives a player each event in its own class, and a secret as sealed', () => {
    expect(seen.entries).toEqual([
      'SentCommand[CharacterCreatedEvent, CharacterNumberedEvent]',
      'SentCommand[DiceRolledEvent]',
      'SealedCommand[SealedEvent]',
      'SentCommand[HitPointsLostEvent]',
      'SentCommand[MemberAddedEvent]',
    ]);
    expect(seen.events).toEqual([
      'CharacterCreatedListedEvent',
      'CharacterNumberedListedEvent',
      'DiceRolledListedEvent',
    ]);
  });

  it('reads the shapes of an outside game that names none', () => {
    const unions = ['WeatherStorm', 'OmenComet', 'HaulWithBoot'].map(
      (name) => `GetOddAlmanacResponse${name}`,
    );
    expect(seen.almanac).toEqual([...unions, 'bottomless', 5_000_000_000, 'Lamp room']);
  });

  it('reads CSV by a plain request, and not through a method of a list', () => {
    expect(seen.csvByMethod).toBe('ResponseProcessingException');
    expect(seen.csv).toMatch(/^\uFEFFid,name,.*\r\ncorwin,Corwin,/);
  });

  it('saves tables that SQLite opens', () => {
    const tables = new DatabaseSync(join(folder, 'tables.sqlite'));
    const rows = tables.prepare('select name, hit_points_current from characters').all();
    tables.close();
    expect(rows).toEqual([{ name: 'Corwin', hit_points_current: 32 }]);
  });

  it("throws on a later release's event type or enum value, and reads it as null with the manual's settings", () => {
    expect(seen.later).toEqual(['ResponseProcessingException', 'ResponseProcessingException']);
    expect(seen.laterTolerant).toEqual([['CharacterNumberedListedEvent', null, null], null]);
  });

  it('reads the views of each game', () => {
    const views = [
      'getCampaign',
      'listCommands',
      'getDiceStats',
      'listTrumpCards',
      'getDonnerjackTick',
      'listEthnisTrials',
    ];
    expect(seen.views).toEqual(expect.arrayContaining(views));
  });

  it('reads all the events and sheets of the example campaigns, for the GM and for a player', async () => {
    const expected = [];
    for (const caller of demoKeys.map((key) => held.server.caller(key))) {
      const events = (await caller.all('/entries')).flatMap((entry) => entry.events);
      expected.push({
        entries: events.map(({ type = 'sealed' }) => `${className(type)}Event`),
        events: (await caller.all('/events')).map(({ type }) => `${className(type)}ListedEvent`),
        characters: (await caller.all('/characters')).map(({ name }) => name),
      });
    }
    expect(new Set(expected.flatMap(({ entries }) => entries)).size).toBeGreaterThan(50);
    expect(seen.others).toEqual(expected);
  });
});
