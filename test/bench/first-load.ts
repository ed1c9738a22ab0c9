import { LAN_NAME, launchBrowser } from '@test/browser';
import { Server } from '@test/server';
import { until } from '../third-parties/until.js';
import { command, median, sendAll } from './driver.js';
import { number, progress, row } from './report.js';

const LOADS = 5;
const BYTES_A_SECOND = 1_600_000 / 8;
const SLOW_LINK = {
  offline: false,
  latency: 150,
  downloadThroughput: BYTES_A_SECOND,
  uploadThroughput: BYTES_A_SECOND,
};

/** Runs in the page. It gives the time of the frame that follows the first one with the feed and the dice in it. */
const READY_METER = `window.ready = new Promise((resolve) => {
  const look = () =>
    document.querySelector('.feed li') && document.querySelector('[aria-label="Roll a d20"]')
      ? requestAnimationFrame(() => resolve(performance.now()))
      : requestAnimationFrame(look);
  look();
})`;

/** Opens a link with an empty cache, and then rolls. Plain HTTP is the worst case: six connections, and no Brotli. */
async function load(browser, link: string) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', SLOW_LINK);
  await page.addInitScript(READY_METER);
  await page.goto(link.replace('127.0.0.1', LAN_NAME), { waitUntil: 'commit' });
  const ms = await page.evaluate('ready');
  const fetched = await page.evaluate('performance.getEntries().map((one) => one.toJSON())');
  const sizes = fetched
    .filter(({ transferSize, responseEnd }) => transferSize > 0 && responseEnd <= ms)
    .map(({ transferSize }) => transferSize);
  await Promise.all([
    page.waitForResponse((answer) => answer.url().includes('/dice.roll') && answer.status() === 201),
    page.getByLabel('Roll a d20').click(),
  ]);
  await page.close();
  return { ms, requests: sizes.length, bytes: sizes.reduce((sum, size) => sum + size) };
}

/** The most that the page reads to open: every game's views, and a full feed. */
async function linkToEveryGame(server) {
  const { gm, ana } = await server.table({ rulesets: ['trump', 'donnerjack', 'ethnis'] });
  for (const player of ['ana', 'ben', 'cy'])
    await gm.send('character.create', { name: `${player}'s own`, player, hitPoints: 30 });
  await sendAll(server.url, 200, () => command(ana.key, 'dice.roll', { formula: '1d20+5' }));
  return `${server.url}/#key=${ana.key}`;
}

/** From opening a link until a player sees their table and can roll, in Chromium on a slow link. */
export async function firstLoad() {
  const server = await Server.start({ command: 'demo', args: ['--log-level', 'warn'] });
  const browser = await launchBrowser();
  try {
    await until(() => server.output.stdout.includes('#key='));
    // Each example's links start with its GM's.
    const [, example] = server.output.stdout.match(/http:\S+#key=\S+/g);
    const links = {
      'the first example': example,
      'three games and a full feed': await linkToEveryGame(server),
    };
    for (const [table, link] of Object.entries(links)) {
      progress(`first load: ${table}`);
      const loads = [];
      while (loads.length < LOADS) loads.push(await load(browser, link));
      const medianOf = (figure) => median(loads.map((one) => one[figure]));
      row(`A player's first load at 1.6 Mbit/s and 150 ms: ${table}`, medianOf('ms') / 1000, {
        unit: 's',
        atMost: 2,
        aside: `${number(medianOf('bytes') / 1000)} KB in ${medianOf('requests')} requests`,
      });
    }
  } finally {
    await browser.close();
    await server.stop();
  }
}
