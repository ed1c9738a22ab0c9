import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ADMIN_KEY } from './server.js';

/** A page's fenced blocks in one language, top to bottom. */
export function blocksIn(page: string, language: string) {
  const fence = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs');
  return [...readFileSync(page, 'utf8').matchAll(fence)].map(([, block]) => block);
}

/** The README's block that creates a campaign and defines `send` and `look`, which the other pages rely on. */
export const readmePrelude = () => blocksIn('README.md', 'bash').find((block) => block.includes('send()'));

/** Runs bash blocks as they stand, but for the port. Gives the GM's key, every answer, and the events among them. */
export async function runBlocks({ url, folder }, blocks: string[]) {
  mkdirSync(join(folder, 'data'), { recursive: true });
  writeFileSync(join(folder, 'data/admin.key'), `${ADMIN_KEY}\n`);
  const script = `${blocks.join('').replaceAll('http://127.0.0.1:3000', url)}echo $GM`;
  const { stdout } = await promisify(execFile)('bash', ['-euc', script], { cwd: folder });
  const lines = stdout.trim().split('\n');
  const key = lines.pop();
  const answers = lines.map((line) => JSON.parse(line));
  return { key, answers, events: answers.flatMap(({ events = [] }) => events) };
}

/** Checks the five views that end the README's evening against what it says of them. */
export function expectViewsOfTheEvening([sheet, firstSheet, persona, deck, verification]) {
  expect(sheet).toMatchObject({ hitPoints: { current: 32 }, xp: 600, donnerjack: { hoard: 8 } });
  expect(firstSheet).toMatchObject({ hitPoints: { current: 40 }, xp: 700 });
  expect(persona.owner).toBe('corwin');
  expect(deck).toMatchObject({
    draw: { count: 51 },
    hand: { cards: ['2C', 'QS'] },
    played: { cards: ['9H'] },
  });
  expect(verification).toMatchObject({ sound: true, unchecked: 0 });
}
