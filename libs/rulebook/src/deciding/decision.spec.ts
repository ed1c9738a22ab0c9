import { RulesTable } from '@ledger/testing';
import { GM_ONLY } from '../audience.js';
import { anyPlayer, command, reaction } from '../definitions/command.js';
import { DrawingInput } from '../input/command-input.js';
import { Refusal, refuse } from '../refusal.js';
import { pickEntered } from './draws.js';
import { disclosed } from './events.js';

/** A table with one command, `game.act`, decided as given. */
function tableDeciding(decide, { settings = undefined, react = undefined } = {}) {
  const act = command({
    name: 'game.act',
    summary: '',
    input: DrawingInput,
    sender: anyPlayer,
    decide: (_, context) => decide(context),
  });
  const definitions = react ? [act, reaction(act, (_, context) => react(context))] : [act];
  return new RulesTable([{ name: 'game', title: 'A game', totals: [], definitions }], { settings });
}

describe('a play', () => {
  it('treats a refusal after the first draw as a bug in the rule', () => {
    const table = tableDeciding((context) => {
      context.dice('attack', '1d20').roll();
      refuse('too-low', 'Too low.');
    });
    expect(() => table.send('ana', 'game.act')).toThrow('It refused after the first draw.');
    expect(() => table.send('ana', 'game.act')).not.toThrow(Refusal);
  });

  it.each([
    ['dice', (context) => context.dice('damage', '1d8')],
    ['cards', (context) => context.pile('damage', ['AS'], 1)],
  ])('lets no rule ask for %s after the first draw', (_, ask) => {
    const table = tableDeciding((context) => {
      context.dice('attack', '1d20').roll();
      ask(context);
    });
    expect(() => table.send('ana', 'game.act')).toThrow(
      'The draw for damage was asked for after the first draw.',
    );
  });

  it('judges the entered faces of dice that are never rolled, before any that are', () => {
    const table = tableDeciding((context) => {
      const attack = context.dice('attack', '1d20');
      context.dice('damage', '1d8');
      attack.roll();
    });
    expect(table.refusal('gm', 'game.act', { rolled: { damage: [9] } })).toMatchObject({
      kind: 'malformed',
      detail: expect.stringMatching(/^rolled.damage does not fit: .*9/),
    });
    expect(table.refusal('gm', 'game.act', { rolled: { atack: [9] } }).detail).toBe(
      'rolled.atack is not a roll that this command takes from you; it takes attack and damage.',
    );
  });

  it('uses entered faces once, adds modifiers, and has the server roll again', () => {
    const table = tableDeciding((context) => {
      const attack = context.dice('attack', 'd20');
      attack.roll({ modifiers: [{ reason: 'forcing', value: -5 }] });
      attack.roll();
    });
    const [first, second] = table.send('gm', 'game.act', { rolled: { attack: [14] }, entropy: 'rain' });
    expect(first.data).toEqual({
      purpose: 'attack',
      formula: '1d20',
      faces: [14],
      dice: [{ sides: 20, kept: true }],
      modifiers: [{ reason: 'forcing', value: -5 }],
      total: 9,
      source: 'table',
    });
    expect(second.data).toMatchObject({ source: 'server', draw: { index: 0, entropy: 'rain' } });
    expect(table.feed('eye').at(-2).text).toBe(
      'The table rolls 1d20 (-5 forcing) for attack with real dice: 9',
    );
  });

  it('counts public and secret draws apart, so that an index betrays no secret one', () => {
    const table = tableDeciding((context) => {
      const dice = context.dice('any', '1d6');
      for (const audience of [GM_ONLY, undefined, GM_ONLY, GM_ONLY, undefined]) dice.roll({ audience });
    });
    expect(table.send('gm', 'game.act').map(({ data }) => data.draw.index)).toEqual([0, 0, 1, 2, 1]);
  });

  it.each([
    ['off', 'gm', 'table-dice-not-allowed'],
    [undefined, 'ana', 'table-dice-not-allowed'],
    ['all', 'ana', 'invalid-input'],
  ])('with tableDice %s refuses faces from %s for a roll that is the GM’s', (tableDice, by, code) => {
    const table = tableDeciding((context) => context.dice('spot', '1d20', { gmOnly: true }).roll(), {
      settings: { tableDice },
    });
    expect(table.refusal(by, 'game.act', { rolled: { spot: [3] } }).code).toBe(code);
  });

  it('draws different cards, and records each as its place among those left', () => {
    const table = tableDeciding((context) => context.pile('ante', ['QC', 'AS', '9H', '2D'], 3).draw());
    const [{ data }] = table.send('ana', 'game.act');
    const left = ['2D', '9H', 'AS', 'QC'];
    expect(data).toMatchObject({ formula: '3 of 4', from: [...left], source: 'server' });
    expect(data.cards).toEqual(data.faces.flatMap((face) => left.splice(face - 1, 1)));
    expect(left).toHaveLength(1);
  });

  it('takes a real deck’s draw only from those who may enter one', () => {
    const table = tableDeciding((context) =>
      context.pile('ante', ['QC', 'AS', '9H'], 2, ['AS', 'QC']).draw(),
    );
    expect(table.send('gm', 'game.act')[0].data).toMatchObject({
      cards: ['AS', 'QC'],
      faces: [2, 2],
      source: 'table',
    });
    expect(table.refusal('ana', 'game.act').code).toBe('table-dice-not-allowed');
  });

  it('lets a reaction ask for its dice first and roll them last, unless its game is not played', () => {
    const table = tableDeciding((context) => context.dice('attack', '1d20').roll(), {
      react(context) {
        const save = context.dice('save', '1d20');
        return (events) => save.roll({ label: `after ${events.length}` });
      },
    });
    expect(table.send('ana', 'game.act').map(({ data }) => data.label ?? data.purpose)).toEqual([
      'attack',
      'after 1',
    ]);
    table.send('gm', 'campaign.configure', { rulesets: [] });
    expect(table.refusal('ana', 'game.act').code).toBe('ruleset-not-played');
  });

  it('treats a command that does nothing as a bug in the rule', () => {
    expect(() => tableDeciding(() => undefined).send('ana', 'game.act')).toThrow(
      'neither refused nor emitted',
    );
  });
});

describe('cards, padding and disclosures', () => {
  const told = (decide) => {
    const table = tableDeciding(decide);
    const { length } = table.send('gm', 'game.act');
    return table
      .feed('gm')
      .slice(-length)
      .map((event) => event['text']);
  };

  it('draws a whole pile, and treats asking for more as a bug in the rule', () => {
    expect(told((context) => context.pile('ante', ['AS'], 1).draw())).toEqual(['The table draws 1 card']);
    expect(told((context) => context.pile('ante', ['AS'], 0).draw())).toEqual(['The table draws nothing']);
    expect(() => told((context) => context.pile('ante', ['AS'], 2))).toThrow(
      'A rule asked for 2 of 1 cards.',
    );
  });

  it('pads with as many blanks as were asked for', () => {
    expect(told((context) => context.pad(2))).toEqual(['Nothing more happens', 'Nothing more happens']);
  });

  it.each([
    [{ events: [1], to: 'everyone' }, '1 sealed event is shown to everyone'],
    [{ events: [1, 2], to: GM_ONLY }, '2 sealed events are shown to those concerned'],
    [{ events: [1, 2], to: 'everyone', entry: 2 }, 'Entry 2 is shown to everyone'],
  ])('tells of the disclosure %j', (data, text) => {
    expect(told((context) => context.emit(disclosed, data as never))).toEqual([text]);
  });
});

it('takes the faces of a GM-only roll from the GM, and from no player', () => {
  const table = tableDeciding((context) => context.dice('bluff', '1d20', { gmOnly: true }).roll(), {
    settings: { tableDice: 'all' },
  });
  expect(table.send('gm', 'game.act', { rolled: { bluff: [7] } })[0].data.total).toBe(7);
  expect(table.refusal('ana', 'game.act', { rolled: { bluff: [7] } }).code).toBe('invalid-input');
});

it('treats an entered card that is not in the pile as a bug in the rule', () => {
  expect(() => pickEntered(['AS'], ['QC'])).toThrow('an entered card that is not in the pile');
});
