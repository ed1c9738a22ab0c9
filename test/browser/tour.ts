import type { ElementHandle, Locator } from 'playwright-core';
import { GATHER_MS } from '../../apps/dashboard/src/forms/offer-queue.js';
import { Inspector } from './inspector.js';
import { button, isGone, type Seat } from './seat.js';

/** These leave the screen or save a file. Other tests press them. */
const LEADS_AWAY =
  /^(Replay|Highlights|Export|Download (CSV|tables)|View the table as \w|See the table as it was)/;

const LIVE_BUTTON = 'button:enabled:not([aria-disabled="true"])';

/** Runs in the page. From its first call on, it notes the requests whose answers may open a dialog. */
function watchRequests() {
  if (window['unanswered']) return;
  const unanswered = (window['unanswered'] = new Set());
  const send = window.fetch;
  window.fetch = (address, options) => {
    const answer = send(address, options);
    if (/\/(commands|offers|entries\/)/.test(String(address))) {
      const forget = () => unanswered.delete(answer);
      unanswered.add(answer);
      answer.then((response) => response.clone().text()).then(forget, forget);
    }
    return answer;
  };
}

/** Runs in the page, so that its pauses end after those that the page takes before it asks. */
async function allAnswered(pauseMs: number) {
  for (let quiet = 0; quiet < 2; quiet = window['unanswered'].size > 0 ? 0 : quiet + 1)
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  await new Promise(requestAnimationFrame);
}

const describeButtons = (all: HTMLButtonElement[]) =>
  all.map((one) => ({
    name: one.ariaLabel ?? one.innerText,
    kind: `button ${one.title || one.className + one.innerText.replace(/\d+/g, '')}`,
    isMenu: one.ariaExpanded !== null,
  }));

/** Goes through a page by keyboard alone, and has an inspector check each screen, menu and dialog that it finds. */
export class Tour {
  readonly inspector: Inspector;

  /** `seen` holds the buttons and dialogs that this tour or another has been to, so that each is checked once. */
  constructor(
    private readonly seat: Seat,
    who: string,
    private readonly seen = new Set<string>(),
  ) {
    this.inspector = new Inspector(seat.page, who);
  }

  /** Some buttons ask the server first, and open their dialog when it has answered. */
  private async answersArrive() {
    await this.seat.page.evaluate(watchRequests);
    await this.seat.page.evaluate(allAnswered, GATHER_MS);
  }

  private isNew(name: string) {
    return !this.seen.has(name) && Boolean(this.seen.add(name));
  }

  press(name: string | RegExp, within: Locator = this.seat.page.locator('body')) {
    return button(within, name).first().press('Enter');
  }

  async screen(name: string, options?: { desktop: boolean }) {
    await this.inspector.check(name, 'html', options);
    await this.inspector.tabThrough(name);
  }

  /** Checks the dialog in front, with its folded parts open. */
  async dialog() {
    const { page, dialog } = this.seat;
    const title = await dialog.last().getByRole('heading').first().innerText();
    if (!this.isNew(`dialog ${title}`)) return;
    if (!(await page.evaluate(() => document.activeElement.closest('dialog') !== null)))
      this.inspector.note(title, ['does not take the focus']);
    // A form that fills in a field's only choice asks again, and may then drop other fields.
    await isGone(dialog.locator('form[data-offer="pending"]'));
    for (const summary of await dialog.last().locator('summary').all()) await summary.press('Enter');
    await this.inspector.checkDialog(`dialog ${title}`);
    await this.inspector.tabThrough(title, 'dialog');
  }

  async close() {
    await this.seat.page.keyboard.press('Escape');
    await isGone(this.seat.dialog);
  }

  /** Checks a dialog that a button has opened, if it has, and that closing it leaves the focus somewhere. */
  async anyDialog(opener: string) {
    const { page, dialog } = this.seat;
    await this.answersArrive();
    await page.waitForFunction(() => !document.querySelector('button[aria-busy="true"]'));
    if ((await dialog.count()) === 0) return;
    await this.dialog();
    await this.close();
    if (await page.evaluate(() => document.activeElement === document.body))
      this.inspector.note(opener, ['loses the focus when its dialog closes']);
  }

  private readonly isWanted = ({ name, kind }) => !LEADS_AWAY.test(name) && this.isNew(kind);

  /** Presses one button of each kind in a part of the page, and in each of its menus. */
  async buttonsIn(part: Locator) {
    const { page } = this.seat;
    await this.answersArrive();
    // A press can add buttons or take some away, so they are held on to, and not counted again.
    const buttons = await part.locator(`${LIVE_BUTTON}:visible`).elementHandles();
    const described = await page.evaluate(describeButtons, buttons as ElementHandle<HTMLButtonElement>[]);
    for (const [index, one] of buttons.entries()) {
      const found = described[index];
      if (!(await one.isVisible()) || !(found.isMenu || this.isWanted(found))) continue;
      await one.press('Enter');
      await ((await this.menu.count()) > 0 ? this.itemsOf(one) : this.anyDialog(found.name));
    }
  }

  private get menu() {
    return this.seat.page.locator('[popover]');
  }

  /** Presses the items of the menu that is open, and opens it again for each. */
  private async itemsOf(opener: ElementHandle) {
    const { seat, menu } = this;
    await seat.offersArrive();
    const items = await menu.locator('button').evaluateAll(describeButtons);
    await seat.page.keyboard.press('Escape');
    await isGone(menu);
    for (const item of items.filter(this.isWanted)) {
      await opener.press('Enter');
      await menu.waitFor();
      await seat.offersArrive();
      await menu.locator('button').nth(items.indexOf(item)).press('Enter');
      await this.anyDialog(item.name);
      await isGone(menu);
    }
  }

  async tabs() {
    const { page } = this.seat;
    for (const name of await page
      .locator('.page-tab')
      .evaluateAll((all) => all.map((tab) => tab.firstChild.textContent))) {
      await this.seat.tabButton(name).press('Enter');
      await this.screen(name);
      await this.buttonsIn(page.getByRole('main'));
    }
  }

  /** The form of every command, which includes those that no button opens at this point in the game. */
  async forms() {
    const { page, dialog } = this.seat;
    await page.keyboard.press('Control+k');
    await dialog.waitFor();
    await this.dialog();
    const commands = await dialog
      .locator('[data-command]')
      .evaluateAll((all) =>
        all.map((one) => ({ name: one.dataset.command, title: one.querySelector('strong').textContent })),
      );
    await this.close();
    for (const command of commands.filter(({ title }) => !this.seen.has(`dialog ${title}`))) {
      if (!this.isNew(`form ${command.name}`)) continue;
      await this.press('All actions');
      await dialog.locator(`[data-command="${command.name}"]`).press('Enter');
      await this.anyDialog(command.name);
    }
  }
}
