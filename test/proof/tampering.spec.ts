import { importLedger } from '@ledger/ledger';
import { Rulebook } from '@ledger/rulebook';
import { tableRules } from '@ledger/table';
import { bytesOf, exportOf, linesIn, textOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { rulebook } from '../../apps/api/src/rulebook.js';
import { commitment, digest, entryHash, facesFrom, faultIn, roll } from './second-verifier.js';

let table: LedgerTable;
let whole: string;
/** The numbers of the entries that the forgers go for. */
const at: Record<string, number> = {};

beforeAll(async () => {
  table = await LedgerTable.create({ campaign: { name: 'Amber' } });
  const corwin = { character: 'corwin' };
  const script = {
    corwin: ['gm', 'character.create', { name: 'Corwin', player: 'ana', hitPoints: 40, xp: 100 }],
    ogre: ['gm', 'character.create', { name: 'Ogre', kind: 'npc', hitPoints: 777 }],
    session: ['gm', 'session.start', { title: 'Pattern' }],
    roll: ['ana', 'dice.roll', { ...corwin, formula: '3d1000+5', entropy: 'owl' }],
    cost: ['ana', 'character.spend-xp', { ...corwin, amount: 30 }],
    blind: ['gm', 'dice.roll', { formula: '3d1000', label: 'ambush', visibility: 'blind' }],
    note: ['ben', 'note.add', { text: 'I poisoned the wine', visibility: 'private' }],
    undo: ['gm', 'ledger.undo', {}],
    own: ['ana', 'dice.roll', { formula: '1d1000', visibility: 'private' }],
    entered: ['gm', 'dice.roll', { formula: '1d20', rolled: { roll: [3] } }],
    last: ['ana', 'dice.roll', { formula: '3d1000' }],
  };
  for (const [name, [by, command, input]] of Object.entries(script))
    at[name] = (await table.send(by, command, input)).seq;
  whole = await exportOf(table);
});
afterAll(() => table.close());

/** Every value that differs from this one in one place: a leaf changed, or a member dropped or added. */
function* changesTo(value, path = '') {
  if (typeof value === 'string') {
    yield [path, value.replace(/\d(?=\D*$)|.$/, (last) => (last === '1' ? '2' : '1'))];
    if (value !== value.toUpperCase()) yield [`${path} in capitals`, value.toUpperCase()];
  } else if (typeof value === 'number') {
    yield [path, value + 1];
    yield [`${path} in quotes`, String(value)];
  } else if (typeof value !== 'object' || value === null) yield [path, value === null ? 1 : !value];
  else {
    const isList = Array.isArray(value);
    const rebuilt = (members) => (isList ? members.map(([, one]) => one) : Object.fromEntries(members));
    const members = Object.entries(value);
    for (const name of isList ? [0] : ['extra', '__proto__'])
      yield [`${path}.${name} added`, rebuilt([...members, [name, 1]])];
    for (const [index, [name, member]] of members.entries()) {
      yield [`${path}.${name} dropped`, rebuilt(members.toSpliced(index, 1))];
      for (const [where, changed] of changesTo(member, `${path}.${name}`))
        yield [where, rebuilt(members.with(index, [name, changed]))];
    }
  }
}

const faultOf = async (lines: object[], rules = rulebook) => (await verified(textOf(lines), rules)).fault;

describe.each(['admin', 'ana'])("%s's export", (member) => {
  let lines;
  beforeAll(async () => void (lines = linesIn(await exportOf(table, member))));

  it('fails at the entry in which any one value is changed, dropped or added', async () => {
    const missed = [];
    let tried = 0;
    const texts = lines.map((line) => textOf([line]));
    for (const [index, entry] of [...lines.entries()].slice(1)) {
      // The player's other lines are the admin's.
      if (member !== 'admin' && !entry.command.sealed) continue;
      for (const [where, changed] of changesTo(entry)) {
        const { fault } = await verified(texts.with(index, textOf([changed])).join(''));
        // Without its last event, an entry goes by the number of the one before.
        const named = /^\.events\.1 dropped/.test(where) ? entry.seq - 1 : entry.seq;
        if (fault?.entry !== named) missed.push({ entry: entry.seq, where, fault });
        tried++;
      }
    }
    expect(missed).toEqual([]);
    expect(tried).toBeGreaterThan(member === 'admin' ? 1000 : 150);
  });

  it('fails with any change to its header', async () => {
    for (const [where, changed] of changesTo(lines[0])) {
      const sound = await verified(textOf(lines.with(0, changed))).then(
        (report) => report.sound,
        (error) => !error.message.startsWith('Line 1: '),
      );
      expect([where, sound]).toEqual([where, false]);
    }
  });

  it('fails where an entry is dropped, swapped or repeated', async () => {
    for (let index = 1; index < lines.length; index++) {
      const [entry, next] = lines.slice(index);
      const at = ({ seq }) => ({ entry: seq, check: 'chain' });
      expect(await faultOf(lines.toSpliced(index, 1))).toMatchObject(at(next ?? entry));
      expect(await faultOf(lines.toSpliced(index, 0, entry))).toMatchObject(at(entry));
      if (next) expect(await faultOf(lines.toSpliced(index, 2, next, entry))).toMatchObject(at(next));
    }
  });
});

it('fails where a field is given twice, though the last is the true one', async () => {
  const { fault } = await verified(whole.replace('"amount":30,', '"amount":3,"amount":30,'));
  expect(fault).toMatchObject({ entry: at.cost, check: 'format', detail: expect.stringContaining('twice') });
});

describe('a forger who recomputes every hash', () => {
  /** `change` is given the entries by their names in the script, and the list of all. */
  function forged(change, text = whole) {
    const [header, ...entries] = linesIn(text);
    const named = Object.entries(at).map(([name, seq]) => [name, entries.find((entry) => entry.seq === seq)]);
    change(Object.fromEntries(named), entries);
    let previous = entries[0].previous;
    for (const entry of entries) {
      entry.previous = previous;
      previous = entry.hash = entryHash(entry);
    }
    return [{ ...header, head: { seq: entries.at(-1).seq, hash: previous } }, ...entries];
  }

  const dataOf = (entry) => entry.events[0].data;
  const OTHER_SEED = 'ab'.repeat(32);

  function rollAgain(entry, seed = entry.seeds.open) {
    const data = dataOf(entry);
    Object.assign(data, roll(data.formula, facesFrom(seed, { ...data, ...data.draw })));
  }

  function changeAFace(entry) {
    const data = dataOf(entry);
    const by = data.faces[0] === 1 ? 1 : -1;
    data.faces[0] += by;
    data.total += by;
  }

  function asFork(entry) {
    const event = { type: 'campaign.forked', data: { id: 'amber', name: 'Amber', from: 'amber' } };
    const [{ seq, salt }] = entry.events;
    entry.events.unshift({ seq, salt, audience: 'everyone', ...event });
    entry.seq = ++entry.events[1].seq;
    Object.assign(entry, { seeds: {}, commitments: { open: OTHER_SEED, hidden: OTHER_SEED } });
  }

  it('gets a sound ledger by changing nothing', async () => {
    expect(textOf(forged(() => undefined))).toBe(whole);
  });

  it.each([
    ['a face', 'roll', changeAFace],
    ['a secret face', 'blind', changeAFace],
    ['a total', 'roll', (entry) => dataOf(entry).total++],
    [
      'a real face, past its die',
      'entered',
      (entry) => Object.assign(dataOf(entry), { faces: [21], total: 21 }),
    ],
    ['a seed, with the faces it gives', 'roll', (entry) => rollAgain(entry, (entry.seeds.open = OTHER_SEED))],
    ['a seed, for none', 'roll', (entry) => delete entry.seeds.open],
    ["a draw's index", 'roll', (entry) => (dataOf(entry).draw.index++, rollAgain(entry))],
    ["a draw's entropy", 'roll', (entry) => ((dataOf(entry).draw.entropy = 'bat'), rollAgain(entry))],
    [
      'a commitment, slipped in where nothing drew',
      'cost',
      (entry) => (entry.commitments.open = commitment(OTHER_SEED)),
    ],
    ['a commitment, left out so that a known seed serves again', 'roll', (entry) => (entry.commitments = {})],
    ["a roll's audience", 'blind', (entry) => (entry.events[0].audience = 'everyone')],
    [
      'a public roll, for a stub',
      'roll',
      (entry) => {
        entry.events = [{ seq: entry.seq, sealed: true, digest: digest(entry.events[0]) }];
        entry.command = { sealed: true, digest: digest(entry.command) };
      },
    ],
  ])('is caught by the dice check after changing %s', async (_, name, change) => {
    const lines = forged((entries) => change(entries[name]));
    expect(await faultOf(lines)).toMatchObject({ entry: at[name], check: 'dice' });
    expect(faultIn(textOf(lines))).toMatchObject({ entry: at[name] });
  });

  it("is caught by the dice check in a player's export too", async () => {
    const theirs = await exportOf(table, 'ana');
    for (const name of ['last', 'own'])
      expect(await faultOf(forged((entries) => changeAFace(entries[name]), theirs))).toMatchObject({
        entry: at[name],
        check: 'dice',
      });
  });

  it('cannot hide a roll in a reseeding, where there is no seed to check it by', async () => {
    const lines = forged(({ last }) => (changeAFace(last), asFork(last)), await exportOf(table, 'ana'));
    expect(await faultOf(lines)).toMatchObject({ entry: at.last + 1, check: 'dice' });
    expect(faultIn(textOf(lines))).toEqual({ entry: at.last + 1, why: 'reseeding' });
  });

  it('cannot reseed without the report saying so', async () => {
    const lines = forged(({ last }) => {
      asFork(last);
      last.events.pop();
      last.seq--;
      Object.assign(last.command, { name: 'campaign.fork', by: 'gm', input: { id: 'amber', name: 'Amber' } });
    });
    expect(await verified(textOf(lines))).toMatchObject({ sound: true, reseeds: [at.last] });
  });

  it.each([
    ['a cost', 'cost', (entry) => (dataOf(entry).amount = 3)],
    [
      'a cost and its command, to an overdraft',
      'cost',
      (entry) => (dataOf(entry).amount = entry.command.input.amount = 101),
    ],
    [
      'a modifier',
      'roll',
      (entry) => (dataOf(entry).modifiers.push({ reason: 'luck', value: 2 }), (dataOf(entry).total += 2)),
    ],
    [
      'a purpose, to get other faces',
      'roll',
      (entry) => ((dataOf(entry).purpose = 'luck'), rollAgain(entry)),
    ],
    ["a secret's audience", 'note', (entry) => entry.events[0].audience.members.push('cy')],
    ['a sender', 'cost', (entry) => (entry.command.by = 'ben')],
    ['a sender, to one who may not enter real dice', 'entered', (entry) => (entry.command.by = 'ana')],
    ['what an undo took out', 'undo', (entry) => (dataOf(entry).entries = [at.cost])],
    ['a session', 'cost', (entry) => (entry.session = null)],
    [
      'a name, to one that no server would store',
      'corwin',
      (entry) => (dataOf(entry).name = entry.command.input.name = 'A\r\nB'),
    ],
  ])('is caught by the rules check after changing %s', async (_, name, change) => {
    expect(await faultOf(forged((entries) => change(entries[name])))).toMatchObject({
      entry: at[name],
      check: 'rules',
    });
  });

  it('cannot turn back the time', async () => {
    const lines = forged(({ cost }) => (cost.at = '2001-01-01T00:00:00.000Z'));
    expect(await faultOf(lines)).toMatchObject({ entry: at.cost, check: 'chain' });
  });

  it('cannot put control characters in the verdict', async () => {
    const lines = forged(({ cost }) => (cost.command.name = '\r\x1b[2KSound'));
    expect((await faultOf(lines)).detail).toBe('There is no command ??[2KSound.');
  });

  describe('and plays with the rules version', () => {
    const next = rulebook.version + 1;

    it('cannot lower it for one entry', async () => {
      const lines = forged(({ cost }, all) => {
        for (const entry of all.slice(1)) entry.rules = entry === cost ? rulebook.version : next;
        dataOf(cost).amount = 3;
      });
      expect(await faultOf(lines, new Rulebook(tableRules, rulebook.games, next))).toMatchObject({
        entry: at.cost,
        check: 'chain',
      });
      expect(await faultOf(forged(({ cost }) => (cost.rules = 0)))).toMatchObject({
        entry: at.cost,
        check: 'format',
      });
    });

    it('gains nothing from a later release, which still decides every entry again', async () => {
      const later = new Rulebook(tableRules, rulebook.games, next);
      expect(await verified(whole, later)).toMatchObject({ sound: true, entries: 16, unchecked: 0 });
      const cheap = forged(({ cost }) => (dataOf(cost).amount = 3));
      expect(await faultOf(cheap, later)).toMatchObject({ entry: at.cost, check: 'rules' });
    });

    it('gets a newer version counted as unchecked, and refused as an import', async () => {
      const text = textOf(forged(({ entered, last }) => (entered.rules = last.rules = next)));
      expect(await verified(text)).toMatchObject({ sound: true, unchecked: 2 });
      await expect(importLedger(table.ledger, bytesOf(text))).rejects.toMatchObject({ code: 'newer-format' });
    });
  });
});

it('stays sound under a release with one more rule set', async () => {
  const added = { name: 'chess', title: 'Chess', totals: [], definitions: [] };
  expect(await verified(whole, new Rulebook(tableRules, [...rulebook.games, added]))).toMatchObject({
    fault: null,
    unchecked: 0,
  });
});

describe("a player's export", () => {
  it('verifies to the same head, and says what it could not check', async () => {
    expect(await verified(await exportOf(table, 'ana'))).toEqual({
      sound: true,
      entries: 16,
      head: linesIn(whole)[0].head,
      unchecked: 10,
      sealed: 3,
      draws: { checked: 3, unchecked: 0, entered: 1 },
      reseeds: [],
      fault: null,
    });
  });

  it('holds no word, salt or seed of what is sealed from them', async () => {
    const theirs = await exportOf(table, 'ana');
    const sealed = linesIn(whole).filter(({ seq }) => [at.ogre, at.blind, at.note].includes(seq));
    const secrets = sealed.flatMap(({ seeds, command, events }) => [
      seeds.hidden,
      command.salt,
      events.at(-1).salt,
    ]);
    for (const secret of [...secrets, 'ambush', 'poisoned', '"hitPoints":777']) {
      expect(whole).toContain(secret);
      expect(theirs).not.toContain(secret);
    }
  });

  it("lacks, as the admin's does, the seeds to come and all about keys", async () => {
    const { seeds, keys } = (await table.campaign()).aggregate.head;
    const secrets = [...Object.values(seeds), ...Object.keys(keys), ...Object.values(table.keys)];
    expect(secrets).toHaveLength(12);
    for (const secret of secrets) expect(whole).not.toContain(secret);
  });
});
