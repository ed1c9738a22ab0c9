import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { blocksIn, expectViewsOfTheEvening, runBlocks } from '@test/manual';
import { withServer } from '@test/server';

const held = withServer();
const readme = readFileSync('README.md', 'utf8');

it("plays the README's evening, and rebuilds the same views from the events alone", async () => {
  const { server } = held;
  const { key, answers, events } = await runBlocks(server, blocksIn('README.md', 'bash'));
  expect(answers.filter((answer) => 'detail' in answer)).toEqual([]);
  const eventOf = (type) => events.find((event) => event.type === type).data;
  expect(eventOf('trump.contest-resolved')).toMatchObject({
    attacker: 'corwin',
    defender: 'brand',
    success: true,
  });
  expect(eventOf('ethnis.check-resolved')).toMatchObject({ value: 8, target: 8, success: true });

  const [sheet, , persona, deck] = answers.slice(-5);
  expectViewsOfTheEvening(answers.slice(-5));

  const gm = server.caller(key);
  for (const keepCaches of [true, false]) {
    await server.restart({ keepCaches });
    const paths = ['/characters/corwin', '/donnerjack/personae/weather', '/ethnis/decks/corwin'];
    expect(await Promise.all(paths.map((path) => gm.get(path)))).toEqual([sheet, persona, deck]);
  }
});

const pages = readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : []));

it('lists every page of the manual in the README', () => {
  expect(pages.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

it.each(['README.md', ...pages])('has no link to a missing file or heading in %s', (page) => {
  const anchorsIn = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
