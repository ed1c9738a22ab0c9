import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions, Locator, Page, Route } from 'playwright-core';
import { withBrowser } from '@test/browser';
import { withServer } from '@test/server';
import { REACTION_MS } from '../../apps/dashboard/src/ledger/attention.js';

const PATIENCE_MS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const NARROW_PHONE = { ...PHONE, viewport: { width: 320, height: 640 } };

/** Retries some expectations until they hold, since the page follows the stream in its own time. */
export async function eventually(check: () => Promise<unknown>) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const textOf = async (part: Locator) => (await part.allInnerTexts()).join(' ').replace(/\s+/g, ' ');

export const shows = (part: Locator, text: string | RegExp) =>
  eventually(async () => expect(await textOf(part)).toMatch(text));

export const isGone = (part: Locator) => eventually(async () => expect(await part.count()).toBe(0));

export const button = (within: Locator | Page, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** The requests by which a page hears of new entries: its stream, and the polling that stands in for one. */
export const isFollowing = ({ pathname, searchParams }: URL) =>
  pathname.endsWith('/stream') || searchParams.has('streamed');

/** Answers as the ledger does when it has a fault. A bare 500 would be a proxy's, which the page waits out. */
export const failAsLedger = (route: Route) =>
  route.fulfill({
    status: 500,
    contentType: 'application/problem+json',
    json: { status: 500, code: 'internal-error', detail: 'A stand-in fails.' },
  });

/** Runs in the page. One that shows the past, or is cut off, or shows no campaign, has nothing to catch up with. */
async function isUpToDate() {
  const shown = () =>
    document.querySelector<HTMLElement>('.campaign-page[data-past="false"]:not(:has(.lost))');
  const key = sessionStorage.getItem('campaign-ledger.key');
  if (!shown() || !key) return true;
  const answer = await fetch(`v1/campaigns/${key.split('.')[0]}`, {
    headers: { authorization: `Bearer ${key}` },
  });
  return Number(shown()?.dataset.position ?? Infinity) >= Number(answer.headers.get('ledger-seq'));
}

/** One person at one browser. It finds things as they would: by their labels. */
export class Seat {
  constructor(readonly page: Page) {}

  get feed() {
    return this.page.locator('.feed').getByRole('listitem');
  }

  get ticker() {
    return this.page.getByRole('complementary', { name: 'The latest entry' });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  panel(name: string | RegExp) {
    return this.page.getByRole('region', { name, exact: true });
  }

  tabButton(name: string) {
    return button(this.page.getByRole('navigation'), new RegExp(`^${name}`));
  }

  tab(name: string) {
    return this.tabButton(name).click();
  }

  /**
   * Waits, as a person would, until the page shows all that has happened, and takes aim afresh. The page asks before
   * it sends a command from someone who cannot have seen the latest entries.
   */
  async look() {
    await eventually(async () => expect(await this.page.evaluate(isUpToDate)).toBe(true));
    await this.offersArrive();
    await this.page.mouse.move(0, 0);
  }

  /** Waits until every button and form shows what the rules say to it. */
  offersArrive() {
    return isGone(this.page.locator('[data-offer="pending"]'));
  }

  async press(name: string | RegExp, within: Locator | Page = this.page) {
    await this.look();
    // Undo takes a moment to move on to someone else's entry.
    if (name === 'Undo') await sleep(REACTION_MS);
    await button(within, name).first().click();
  }

  /** A changed history has the page loaded afresh, which can move the button away in the middle of a click. */
  openAlarm() {
    return eventually(async () => {
      if (!(await this.dialog.isVisible()))
        await button(this.page, 'See what differs').click({ timeout: 2000 });
      expect(await this.dialog.isVisible()).toBe(true);
    });
  }

  async signIn(key: string) {
    await this.page.getByLabel('Your link or key').fill(key);
    await this.press('Sign in');
  }

  /** Chooses an action in the menu of the newest entry that says something. */
  async onEntry(text: string | RegExp, action: string) {
    const onlyRefersToIt = this.page.locator('.referred', { hasText: text });
    const entry = this.feed.filter({ hasText: text, hasNot: onlyRefersToIt }).first();
    await this.press(/^Entry \d+$/, entry);
    await this.press(action, entry);
  }

  /** Fills in the open form: text is typed or picked from a list, and each name in an array is pressed. */
  async fill(fields: Record<string, string | number | string[]>) {
    for (const [label, value] of Object.entries(fields)) {
      const field = this.dialog.getByLabel(label, { exact: true }).filter({ visible: true }).last();
      if (Array.isArray(value)) {
        for (const name of value)
          await this.press(name, this.dialog.getByRole('group', { name: label, exact: true }));
      } else if ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT')
        await field.selectOption({ label: String(value) });
      else await field.fill(String(value));
    }
  }

  /** Sends the open form, which must be accepted. */
  async submit(fields = {}) {
    await this.fill(fields);
    await this.offersArrive();
    await this.dialog.locator('footer .primary').click();
    await eventually(async () => expect(await textOf(this.dialog)).toBe(''));
  }

  async ask(name: string | RegExp, fields = {}, within?: Locator) {
    await this.press(name, within);
    await this.submit(fields);
  }

  /** Everything in the page, hidden parts and attributes too. */
  html() {
    return this.page.content();
  }
}

/** A server and a browser for one suite. A script error or a breach of the page's policy fails the test. */
export function withSeats(server?: Parameters<typeof withServer>[0], launch?: () => Promise<Browser>) {
  jest.setTimeout(300_000);
  const running = withServer(server);
  const browsing = withBrowser(launch);
  const faults: string[] = [];
  afterEach(async () => {
    await Promise.all(browsing.browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  async function visit(address: string, options: BrowserContextOptions = {}) {
    const page = await browsing.browser.newPage({
      viewport: { width: 1280, height: 900 },
      reducedMotion: 'reduce',
      ...options,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'console',
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    await page.goto(new URL(address, running.server.url).href);
    return new Seat(page);
  }

  async function sit({ key }: { key?: string }, options?: BrowserContextOptions) {
    const seat = await visit(`/#key=${key}`, options);
    await seat.page.getByRole('navigation').waitFor();
    return seat;
  }

  /** A campaign with the GM and two players at the page. Each character is `[name, player]`; one without a player is an NPC. */
  async function gather(rulesets: string[], characters: [string, string?][]) {
    const table = await running.server.table({ rulesets });
    for (const [name, player] of characters)
      await table.gm.send('character.create', { name, player, kind: player ? 'pc' : 'npc', hitPoints: 40 });
    const [gm, ana, ben] = await Promise.all([sit(table.gm), sit(table.ana), sit(table.ben)]);
    return { table, gm, ana, ben };
  }

  return { running, browsing, visit, sit, gather };
}
