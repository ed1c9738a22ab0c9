import {
  account,
  awaited,
  characterId,
  collection,
  command,
  controllerOf,
  DrawingInput,
  event,
  EVERYONE,
  GM_ONLY,
  id,
  projection,
  refuse,
  refuseInSecret,
  RequiredField,
  ruleChange,
  sheet,
  slice,
  whole,
  withChoices,
  words,
  z,
} from '@ledger/rules';
import { Amber } from '@test/amber';
import { knocked, knocking, locked, locking, playVault, showing, vault, vaultWith } from '@test/vault';
import {
  checkGame,
  checkPurity,
  checkRefusalsComeFirst,
  checkSecret,
  checkUndo,
  RulesTable,
} from './index.js';

const knockingTimes = (times) => ({
  knock: knocking((context) => context.emit(knocked, { times: times() })),
});

describe('checkGame', () => {
  it('passes a sound game', async () => {
    await expect(checkGame(playVault())).resolves.toBeUndefined();
  });

  it('fails a view that names a hidden NPC, or that does not fit its shape', async () => {
    const guards = slice('vault.guards', []);
    const posting = guards.on('character.prepared', (all, { character }) => [...all, character]);
    const table = playVault({ posting, door: showing(({ state }) => ({ guards: guards.of(state) })) });
    table.send('gm', 'character.create', { name: 'Ghoul', kind: 'npc', hidden: true });
    await expect(checkGame(table)).rejects.toThrow(/^A hidden NPC shows.*ana is given its id by vault\/door/);
    const door = showing(() => ({ extra: 1 }), { shape: z.strictObject({}) });
    await expect(checkGame(playVault({ door }))).rejects.toThrow(/^The view door does not fit/);
  });

  it('passes one of ours, with its secret dice and made-up ids', async () => {
    const amber = new Amber();
    amber.send('gm', 'character.create', { name: 'Dworkin', kind: 'npc', hidden: true });
    amber.send('gm', 'dice.roll', { character: 'dworkin', formula: '3d6' });
    amber.act('corwin', 'force-contact', { card: 'corwin-eric' });
    await expect(checkGame(amber)).resolves.toBeUndefined();
  }, 120_000);

  it('passes play across an upgrade, a session and a disclosure', async () => {
    const louder = ruleChange({ name: 'louder', since: 2, summary: 'A larger die' });
    const knock = knocking((context) => {
      const die = context.dice('knock', context.rules.has(louder) ? '1d100' : '1d6');
      context.emit(knocked, { times: die.roll().total });
      if (context.sender.id === 'cy') context.disclose([10]);
    });
    const door = showing((context) => ({ isKnown: context.sees(GM_ONLY, 10) }));
    const table = playVault({ louder, knock, door }, { versions: { vault: 1 } });
    table.upgrade();
    table.send('gm', 'session.start');
    for (const member of ['ana', 'cy', 'ben']) table.send(member, 'vault.knock');
    expect(table.view('eye', 'vault/door')).toEqual({ isKnown: true });
    await expect(checkGame(table)).resolves.toBeUndefined();
  });

  it('does not pass what was never played', async () => {
    const table = new RulesTable([vaultWith()]);
    expect(() => checkPurity(table)).toThrow('Nothing has been played');
    table.send('ana', 'vault.knock');
    await expect(checkGame(table)).rejects.toThrow('this table never sent vault.lock.');
  });
});

describe('checkPurity', () => {
  it.each([
    ['Math.random', () => Math.random()],
    ['Date.now', () => Date.now()],
    ['new Date()', () => new Date()],
    ['Date()', () => Date()],
    ['performance.now', () => performance.now()],
    ['crypto.randomUUID', () => crypto.randomUUID()],
    ['crypto.getRandomValues', () => crypto.getRandomValues(new Uint8Array(1))],
    ['localeCompare', () => 'a'.localeCompare('b')],
  ])('fails a rule that calls %s, even to no effect, and puts it back', (name, call) => {
    const table = playVault(knockingTimes(() => (call(), 1)));
    expect(() => checkPurity(table)).toThrow(
      `entry 11 (ana sent vault.knock {}) was decided again: A rule calls ${name}.`,
    );
    expect(call).not.toThrow();
  });

  it('fails one that catches the error', () => {
    const times = () => {
      try {
        return Math.ceil(Math.random() / 2) || 1;
      } catch {
        return 1;
      }
    };
    expect(() => checkPurity(playVault(knockingTimes(times)))).toThrow('A rule calls Math.random.');
  });

  it('lets a rule work with a date that it is given', () => {
    expect(() => checkPurity(playVault(knockingTimes(() => new Date(0).getUTCDate())))).not.toThrow();
  });

  it('fails a counter in the module', () => {
    let count = 0;
    expect(() => checkPurity(playVault(knockingTimes(() => ++count)))).toThrow(
      'events[0].data.times is 1 in one, and 3 in the other. Look for a variable outside the rule',
    );
  });

  it('fails a variable that one command sets and another reads', () => {
    let last;
    const lock = locking(({ code }, context) => context.emit(locked, { code: (last = code) }));
    const table = playVault({ lock, ...knockingTimes(() => last) });
    table.send('gm', 'vault.lock', { code: 5 });
    expect(() => checkPurity(table)).toThrow('events[0].data.times is 1 in one, and 5 in the other');
  });

  it('fails an evolve or a view that counts in the module', () => {
    let count = 0;
    const follower = vault.on(knocked, (state) => ({ ...state, code: count++ }));
    expect(() => checkPurity(playVault({ follower }))).toThrow('state.vault.code is');
    const door = showing(() => ({ looks: count++ }));
    expect(() => checkPurity(playVault({ door }))).toThrow(
      /Two readings after entry 14 .* gm.vault\/door.looks is/,
    );
  });

  it('fails a view that reads the clock', () => {
    const door = showing(() => ({ now: Date.now() }));
    expect(() => checkPurity(playVault({ door }))).toThrow('A rule calls Date.now.');
  });
});

describe('checkRefusalsComeFirst', () => {
  const refusingOn = (formula, total) => ({
    knock: knocking((context) => {
      if (context.dice('knock', formula).roll().total === total) refuse('too-loud', 'Too loud.');
      context.emit(knocked, { times: 1 });
    }),
  });

  it.each([
    ['1d6', 4, [2], 'With the seed'],
    ['5d6', 5, [2, 2, 2, 2, 2], 'With the faces {"knock":[1,1,1,1,1]}'],
    ['5d6', 30, [2, 2, 2, 2, 2], 'With the faces {"knock":[6,6,6,6,6]}'],
  ])('fails a refusal when %s shows %d, which the play never rolled', (formula, total, faces, message) => {
    const table = playVault(refusingOn(formula, total), { knock: { rolled: { knock: faces } } });
    expect(() => checkRefusalsComeFirst(table)).toThrow(message);
    expect(() => checkRefusalsComeFirst(table)).toThrow('It refused after the first draw.');
  });

  it('fails a refusal that hangs on a card', () => {
    let isChecking = false;
    const knock = knocking((context) => {
      const { cards } = context.pile('knock', ['ace', 'king'], 1).draw();
      if (isChecking && cards[0] === 'ace') refuse('too-loud', 'Too loud.');
    });
    const table = playVault({ knock });
    isChecking = true;
    expect(() => checkRefusalsComeFirst(table)).toThrow('It refused after the first draw.');
  });

  it('fails dice that are asked for only after a 6', () => {
    const knock = knocking((context) => {
      if (context.dice('knock', '1d6').roll().total === 6) context.dice('echo', '1d6').roll();
    });
    const table = playVault({ knock }, { knock: { rolled: { knock: [2] } } });
    expect(() => checkRefusalsComeFirst(table)).toThrow(
      'The draw for echo was asked for after the first draw.',
    );
  });
});

describe('checkUndo', () => {
  it('fails a view that remembers what was undone', async () => {
    let most = 0;
    const door = showing(({ state }) => ({ knocks: (most = Math.max(most, vault.of(state).knocks)) }));
    await expect(checkUndo(playVault({ door, ...knockingTimes(() => 1) }))).rejects.toThrow(
      'The undo of entry 12 (ben sent vault.knock {}) does not bring back what was shown: gm.vault/door.knocks is 1 in one, and 2 in the other.',
    );
  });

  it('fails a rule that throws once an earlier entry is gone', async () => {
    const knock = knocking((context) => {
      const times = [undefined, { times: 1 }][vault.of(context.state).code].times;
      context.emit(knocked, { times });
    });
    await expect(checkUndo(playVault({ knock }))).rejects.toThrow(
      'The undo of entry 10 (gm sent vault.lock {"code":1}) fails: A rule throws in vault.knock: Cannot read',
    );
  });

  it('fails a rule that the ledger cannot decide again', async () => {
    let count = 0;
    await expect(checkUndo(playVault(knockingTimes(() => ++count)))).rejects.toThrow(
      'Either a rule is not pure',
    );
  });

  it('fails a made-up id in an entry with no sealed event', async () => {
    const knock = knocking((context) =>
      context.emit(knocked, { times: parseInt(context.opaqueId('k').slice(2), 16) }),
    );
    await expect(checkUndo(playVault({ knock }))).rejects.toThrow(
      'opaqueId in an entry with no sealed event',
    );
  });
});

describe('checkSecret', () => {
  const check = (definitions, options = {}) =>
    checkSecret(playVault(definitions, { code: 1 }), playVault(definitions, { code: 2 }), options);
  const codeIn = ({ state }) => vault.of(state).code;
  const afterLocking = (more) => ({
    lock: locking(({ code }, context) => {
      context.emit(locked, { code }, GM_ONLY);
      more(code, context);
    }),
  });
  const beforeKnocking = (first) => ({
    knock: knocking((context) => {
      first(context);
      context.emit(knocked, { times: 1 });
    }),
  });
  const clicked = (text) => event({ type: 'vault.clicked', summary: '', shape: z.strictObject({}), text });
  const shape = z.strictObject({ code: z.int() });

  class GuessInput {
    @RequiredField(whole(1, 9), 'A guess') code!: number;
  }
  const guess = showing((context, { code }) => ({ isRight: code === codeIn(context) }), {
    query: GuessInput,
  });

  class PickInput {
    @RequiredField(withChoices(id, (context) => words([`key-${codeIn(context)}`])), 'A key')
    key!: string;
  }

  it('passes a sound game, and a refusal that is made in secret', async () => {
    await expect(check({})).resolves.toBeUndefined();
    const definitions = beforeKnocking((context) => {
      if (context.sender.id === 'cy' && codeIn(context) === 2) refuseInSecret('too-loud', 'No.');
    });
    await expect(check(definitions)).resolves.toBeUndefined();
  });

  it.each([
    [
      'an event',
      { lock: locking(({ code }, context) => context.emit(locked, { code })) },
      'feed[9].data.code is 1',
    ],
    [
      'the number of stubs',
      afterLocking((code, context) => context.pad(code)),
      'feed[11] is nothing in one, and "sealed"',
    ],
    [
      'a command',
      { lock: locking((_, context) => context.emit(knocked, { times: 1 })) },
      'entries[6].input.code is 1',
    ],
    ['a view', { door: showing((context) => ({ code: codeIn(context) })) }, 'vault/door.code is 1'],
    [
      'a view, only for a while',
      { door: showing((context) => ({ code: vault.of(context.state).knocks > 0 ? 0 : codeIn(context) })) },
      'vault/door.code is 1',
    ],
    [
      'a collection',
      {
        REFUSALS: ['unknown-key'],
        keys: collection({
          path: 'keys',
          noun: 'key',
          summary: '',
          shape: z.strictObject({ id: z.string() }),
          current: (state) => (codeIn({ state }) === 2 ? [{ id: 'brass' }] : []),
          show: (key) => key,
        }),
      },
      'vault/keys[0] is nothing in one, and {"id":"brass"}',
    ],
    [
      'a sheet',
      { own: sheet({ shape, show: (_, context) => ({ code: codeIn(context) }) }) },
      'characters[0].vault.code is 1',
    ],
    [
      'an account',
      {
        gold: account({
          name: 'gold',
          events: [locked],
          balancesOf: (state) => ({ balance: codeIn({ state }) }),
          audienceOf: () => EVERYONE,
        }),
      },
      'the account vault.gold of fox[0].balance is 1',
    ],
    [
      'what is awaited',
      { due: awaited((context) => (codeIn(context) === 1 ? [{ command: 'vault.knock', input: {} }] : [])) },
      'awaited[0] is {"command":"vault.knock"',
    ],
    [
      'a quote',
      beforeKnocking((context) => context.quote('odds', `1 in ${codeIn(context)}`)),
      'the offer of vault.knock {}.quotes[0].text is "1 in 1"',
    ],
    [
      'the words of a refusal',
      beforeKnocking(
        (context) => context.sender.id === 'cy' && refuse('too-loud', `Not ${codeIn(context)}.`),
      ),
      'the offer of vault.knock {}.refusal is "too-loud: Not 1."',
    ],
    [
      "a field's choices",
      { pick: { ...knocking(() => refuse('too-loud', 'No.')), name: 'vault.pick', input: PickInput } },
      'candidates[0].value is "key-1"',
    ],
  ])('fails a secret that shows in %s', async (_, definitions, message) => {
    await expect(check(definitions)).rejects.toThrow('The secret shows. After entry');
    await expect(check(definitions)).rejects.toThrow(message);
  });

  it('fails a sentence or a row that has it from a variable', async () => {
    const leaking = (code) => {
      const click = clicked(() => `Click ${code}`);
      return { click, ...afterLocking((_, context) => context.emit(click, {})) };
    };
    await expect(checkSecret(playVault(leaking(1)), playVault(leaking(2), { code: 2 }))).rejects.toThrow(
      'feed[10].text is "Click 1"',
    );
    const rowsOf = (code) => ({
      log: projection({ path: 'log', summary: '', shape, rows: () => [{ code }] }),
    });
    await expect(checkSecret(playVault(rowsOf(1)), playVault(rowsOf(2), { code: 2 }))).rejects.toThrow(
      'vault/log[0].code is 1',
    );
  });

  it('asks for the queries of a view that needs one, and tries them', async () => {
    await expect(check({ door: guess })).rejects.toThrow('The view vault/door needs a query.');
    await expect(check({ door: guess }, { queries: { 'vault/door': [{ code: 2 }] } })).rejects.toThrow(
      'vault/door {"code":2}.isRight is false in one, and true in the other.',
    );
  });

  it('fails choices that show it only once a character is named', async () => {
    class StealInput {
      @RequiredField(characterId, 'From whom') victim!: string;
      @RequiredField(
        withChoices(id, (context, { victim }) => words(victim ? [`key-${codeIn(context)}`] : [])),
        'A key',
      )
      key!: string;
    }
    const steal = { ...knocking(() => refuse('too-loud', 'No.')), name: 'vault.steal', input: StealInput };
    await expect(check({ steal })).rejects.toThrow('the offer of vault.steal {"victim":"fox"}');
  });

  it('fails dice that are asked for only after a right guess, which nobody made', async () => {
    class PryInput extends DrawingInput {
      @RequiredField(characterId, 'Who pries') character!: string;
      @RequiredField(whole(1, 9), 'A guess') code!: number;
    }
    const prying = (decide) => ({
      pry: command({
        name: 'vault.pry',
        summary: '',
        input: PryInput,
        sender: controllerOf('character'),
        decide,
      }),
    });
    const late = prying(({ code }, context) => {
      context.emit(knocked, { times: 1 });
      if (code === codeIn(context)) context.dice('loot', '2d6').roll();
    });
    await expect(check(late)).rejects.toThrow(
      /the offer of vault.pry {"code":1,"character":"fox"}.dice\[0\]/,
    );
    const early = prying(({ code }, context) => {
      const dice = context.dice('loot', '2d6');
      context.emit(knocked, { times: 1 });
      if (code === codeIn(context)) dice.roll();
    });
    await expect(check(early)).resolves.toBeUndefined();
  });

  it("compares a view's refusals", async () => {
    const refusing = (said) => ({ door: showing((context) => refuse('too-loud', said(context))) });
    await expect(check(refusing(() => 'No.'))).resolves.toBeUndefined();
    await expect(check(refusing((context) => `Not ${codeIn(context)}.`))).rejects.toThrow(
      '"too-loud: Not 1."',
    );
  });

  it('judges only the members that it is given', async () => {
    const toAna = afterLocking((_, context) => context.disclose([10], { members: ['ana'] }));
    await expect(check(toAna, { from: ['ben', 'eye'] })).resolves.toBeUndefined();
    await expect(check(toAna)).rejects.toThrow('ana can tell the tables apart');
  });

  it('does not pass two tables that are the same, or that differ in length', async () => {
    await expect(checkSecret(playVault(), playVault())).rejects.toThrow('Give each another secret.');
    const longer = playVault();
    longer.send('gm', 'vault.lock', { code: 2 });
    await expect(checkSecret(playVault(), longer)).rejects.toThrow('more entries than the other');
  });
});
