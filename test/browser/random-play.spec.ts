import { exportLedger } from '@ledger/ledger';
import { describeInBrowser } from '@test/browser';
import { LedgerTable } from '@test/ledger-table';
import { donnerjackMoves } from '@test/moves/donnerjack';
import { ethnisMoves } from '@test/moves/ethnis';
import { type Chance, type Moves, seededChance } from '@test/moves/moves';
import { trumpMoves } from '@test/moves/trump';
import { playAtRandom } from '@test/random-play';
import type { Locator } from 'playwright-core';
import { eventually, type Seat, withSeats } from './seat.js';

const STEPS = Number(process.env.PAGE_STEPS ?? 24);
const SEED = Number(process.env.PAGE_SEED ?? 1);

const OFFERED = 'button[data-offer]:not([aria-disabled])';
/** A menu, or a card in a hand: pressing one brings out more buttons. */
const OPENER = 'button:is([aria-expanded="false"], [aria-pressed="false"]):enabled';

/** Someone who knows no rule, and presses whatever the page holds out. */
class Novice {
  /** Forms that were filled in from their own choices alone, and that the rules then turned down. */
  readonly deadEnds: string[] = [];
  private readonly pressed = new Set<string>();

  constructor(
    readonly seat: Seat,
    private readonly chance: Chance,
  ) {}

  async step() {
    const { page, dialog } = this.seat;
    await this.seat.look();
    const main = page.getByRole('main');
    if (this.chance.odds(0.4)) await this.pressOneOf(main.locator(OPENER));
    await this.seat.offersArrive();
    const menu = main.locator('[popover]');
    const name = await this.pressOneOf(((await menu.count()) > 0 ? menu : main).locator(OFFERED));
    if (name === undefined) return page.keyboard.press('Escape');
    await this.rest();
    if ((await dialog.count()) > 0) await this.answerDialog(name);
  }

  /** Prefers a button that has not been tried yet. */
  private async pressOneOf(buttons: Locator) {
    const names = await buttons.evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent));
    const untried = names.filter((name) => !this.pressed.has(name));
    if (names.length === 0) return undefined;
    const name = this.chance.pick(untried.length > 0 ? untried : names);
    this.pressed.add(name);
    await buttons.nth(names.indexOf(name)).click();
    return name;
  }

  private rest() {
    const working = this.seat.page.locator(
      '[aria-busy="true"], [data-offer="pending"], dialog .primary:disabled',
    );
    return eventually(async () => expect(await working.count()).toBe(0));
  }

  private async answerDialog(name: string) {
    const { dialog } = this.seat;
    const form = dialog.locator('form[data-offer]');
    const fields = form.locator(':scope > .fields > [data-field]');
    let typed = false;
    for (const field of await fields.evaluateAll((all) => all.map((one) => one.dataset.field))) {
      typed = (await this.fill(form.locator(`:scope > .fields > [data-field="${field}"]`))) || typed;
      await this.rest();
    }
    const status = (await form.count()) > 0 ? await form.getAttribute('data-offer') : 'allowed';
    if (status === 'refused' && !typed) this.deadEnds.push(`${name}: ${await dialog.innerText()}`);
    if (status !== 'allowed') return this.seat.page.keyboard.press('Escape');
    await dialog.locator('footer .primary').click();
    await this.rest();
  }

  /** Fills in a required field, or now and then an optional one. Says whether it made the value up. */
  private async fill(field: Locator) {
    const [shown] = await field.evaluateAll((all) =>
      all.map((one) => ({
        required: one.querySelector(':scope > .required') !== null,
        options: [...one.querySelectorAll(':scope > select > option')]
          .map(({ value }) => value)
          .filter(Boolean),
        chips: one.querySelectorAll(':scope > .chips > [aria-pressed="false"]').length,
        anyChip: one.querySelector(':scope > .chips > [aria-pressed="true"]') !== null,
        blank: one.querySelector(':scope > :is(input, textarea)')?.value === '',
        isNumber: one.classList.contains('integer'),
      })),
    );
    if (!shown || !(shown.required || this.chance.odds(shown.options.length > 0 ? 0.6 : 0.15))) return false;
    if (shown.options.length > 0) await field.locator('select').selectOption(this.chance.pick(shown.options));
    else if (shown.chips > 0 && !shown.anyChip)
      await field
        .locator('.chips > button')
        .nth(this.chance.int(0, shown.chips - 1))
        .click();
    else if (shown.blank) {
      const text = shown.isNumber ? String(this.chance.int(1, 3)) : `Word ${this.chance.int(1, 999)}`;
      await field.locator('input, textarea').first().fill(text);
      return true;
    }
    return false;
  }
}

describeInBrowser('playing at random through what the page offers', () => {
  const { running, sit } = withSeats();

  /** A campaign in the middle of things. Its keys are new, as after any import. */
  async function campaignAfter(moves: Moves) {
    const table = await LedgerTable.create();
    await playAtRandom(table, [moves], { seed: SEED, steps: 25, timeTravelOdds: 0 });
    let exported = '';
    for await (const chunk of await exportLedger(await table.read('admin'))) exported += chunk;
    await table.close();
    const { server } = running;
    const gm = server.caller((await server.admin.ok('POST', '/v1/imports', exported)).key);
    return { gm, ana: server.caller((await gm.ok('POST', '/members/ana/key')).key) };
  }

  it.each([
    ['Trump', trumpMoves, []],
    ['Donnerjack', donnerjackMoves, []],
    // A player can do little out of turn, so Ana plays the whole party.
    ['Ethnis', ethnisMoves, ['joss', 'ilka']],
  ])('%s refuses nothing but for a secret reason or a race', async (game, moves, alsoAnas) => {
    const callers = await campaignAfter(moves);
    for (const character of alsoAnas) await callers.gm.send('character.assign', { character, player: 'ana' });
    const chance = seededChance(SEED);
    const answers = [];
    const novices = [];
    for (const [who, caller] of Object.entries(callers)) {
      const seat = await sit(caller);
      await seat.tab(game);
      seat.page.on('response', (response) => {
        const command = /\/commands\/([^?]+)/.exec(response.url())?.[1];
        if (command) answers.push({ who, command, input: response.request().postDataJSON(), response });
      });
      novices.push(new Novice(seat, chance));
    }

    const accepted = { gm: 0, ana: 0 };
    for (let step = 0; step < STEPS; step++) {
      const novice = novices[step % 2];
      await novice.step();
      let refusedInSecret = false;
      for (const { who, command, input, response } of answers.splice(0)) {
        if (response.ok()) accepted[who]++;
        const { code } = response.ok() ? {} : await response.json();
        if (code === undefined || code === 'stale') continue;
        // A reason is a secret if the GM, who may know it, is told beforehand, and the sender is not.
        const foretold = async (caller) =>
          (await caller.ok('POST', '/offers', { intents: [{ command, input }] })).offers[0].problem?.code;
        expect({ who, command, input, code, toAna: await foretold(callers.ana) }).toEqual({
          who: 'ana',
          command,
          input,
          code: await foretold(callers.gm),
          toAna: undefined,
        });
        refusedInSecret = true;
      }
      const { page } = novice.seat;
      if (refusedInSecret) await page.reload();
      expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
    }
    expect(novices.flatMap(({ deadEnds }) => deadEnds)).toEqual([]);
    expect(Math.min(accepted.gm, accepted.ana)).toBeGreaterThan(0);
    expect(accepted.gm + accepted.ana).toBeGreaterThan(STEPS / 4);
  });
});
