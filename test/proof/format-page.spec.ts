import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { BadNotation, hashSeed, parseFormula } from '@ledger/dice';
import { importLedger } from '@ledger/ledger';
import { pickFromSeed, rollFromSeed } from '@ledger/rulebook';
import { bytesOf, exportOf, linesIn, textOf, verified } from '@test/exports';
import { LedgerTable } from '@test/ledger-table';
import { canonical, commandDigest, eventDigest, sha256 } from '../../libs/ledger/src/format/chain.js';
import { facesFrom, faultIn, jcs, pick, roll } from './second-verifier.js';

const page = readFileSync('docs/ledger-format.md', 'utf8');
const blockUnder = (heading: string) => /```\w+\n(.*?)```/s.exec(page.split(`### ${heading}\n`)[1])[1];

const SEED = '11'.repeat(32);
const whole = blockUnder('A whole export');
const [header, ...entries] = linesIn(whole);

describe("the format page's vectors", () => {
  it('hold a sound export', async () => {
    expect(await verified(whole)).toMatchObject({
      sound: true,
      entries: 3,
      sealed: 0,
      draws: { checked: 2 },
    });
    expect(faultIn(whole)).toBeUndefined();
  });

  it.each(['\r\n', '\r'])('stay sound when their lines end in %j', async (ending) => {
    const text = whole.replaceAll('\n', ending);
    expect([(await verified(text)).sound, faultIn(text)]).toEqual([true, undefined]);
  });

  it('are what the server writes, to the byte, for the admin and for a player', async () => {
    const table = await LedgerTable.create();
    const { id, key } = await importLedger(table.ledger, bytesOf(whole));
    Object.assign(table, { id }).keys.gm = key;
    expect((await exportOf(table)).split('\n').slice(1, 4)).toEqual(whole.split('\n').slice(1, 4));

    const stubbed = blockUnder('Its last entry, as a player gets it');
    const { viewerFilter } = (await table.read()).as({ id: 'ana', role: 'player' });
    expect(textOf([viewerFilter.exported(entries[2])])).toBe(stubbed);
    const players = textOf([header, entries[0], entries[1]]) + stubbed;
    expect(await verified(players)).toMatchObject({ sound: true, sealed: 1 });
    expect(faultIn(players)).toBeUndefined();
    await table.close();
  });

  it('hold an erased entry, which is sound only with its redaction', async () => {
    const [erased, redaction] = linesIn(
      blockUnder('Two more entries: a note that is erased, and its redaction'),
    );
    const endingIn = (...more) => {
      const { seq, hash } = more.at(-1);
      return textOf([{ ...header, format: 2, head: { seq, hash } }, ...entries, ...more]);
    };
    expect(await verified(endingIn(erased, redaction))).toMatchObject({
      sound: true,
      unchecked: 0,
      erased: [5],
    });
    expect(faultIn(endingIn(erased, redaction))).toBeUndefined();
    expect([(await verified(endingIn(erased))).fault, faultIn(endingIn(erased))]).toMatchObject([
      { entry: 5 },
      { entry: 5 },
    ]);
    const data = { member: 'gm', text: 'Quince Lane' };
    const note = { seq: 5, type: 'note.added', data, audience: 'everyone', salt: '8'.repeat(32) } as const;
    expect(eventDigest(note)).toBe(erased.events[0].data.digest);
  });

  it('spell out the digests', () => {
    const pairs = blockUnder('The digests of entry 3')
      .trim()
      .split('\n\n')
      .map((pair) => pair.split('\n'));
    const { events, command, hash } = entries[1];
    expect(pairs.map(([, digest]) => digest)).toEqual([eventDigest(events[0]), commandDigest(command), hash]);
    for (const [text, digest] of pairs)
      expect([canonical(JSON.parse(text)), jcs(JSON.parse(text)), sha256(text)]).toEqual([
        text,
        text,
        digest,
      ]);
  });

  it('spell out a block', () => {
    const [commitment, message, block] = blockUnder('The first block of entry 3').split('\n');
    expect(hashSeed(SEED)).toBe(commitment);
    const bytes = createHmac('sha256', Buffer.from(SEED, 'hex')).update(message).digest();
    expect(bytes.toString('hex')).toBe(block);
    const words = [bytes.readUInt32BE(0), bytes.readUInt32BE(4)];
    const { faces } = entries[1].events[0].data;
    expect(words.map((word) => (word % 20) + 1)).toEqual(faces);
    expect(page).toContain(`${words.join(' and ')}, which give a d20 the faces ${faces.join(' and ')}`);
  });

  it.each(linesIn(blockUnder('More draws from that seed')))('give the faces of $formula', (vector) => {
    const { entropy, index, purpose, formula, faces, from, cards } = vector;
    const face = facesFrom(SEED, vector);
    const draws = from
      ? [pickFromSeed(SEED, { entropy, index }, purpose, from, cards.length), pick(from, cards.length, face)]
      : [rollFromSeed(SEED, { entropy, index }, purpose, parseFormula(formula)), roll(formula, face)];
    for (const draw of draws) expect(draw).toMatchObject(from ? { formula, faces, cards } : { faces });
  });
});

describe("the format page's rules for dice", () => {
  it.each([
    '4d6dl1+2d8dh1-3d4kl2',
    '6d6ro1!kh3min2max5',
    '5d6rr<=2!>=5cs>=5',
    '6dFro=-1!min0+3dFcs=-1+2dFmax0',
    '-7/2+(1d6[cold iron]-1d20)/3*-2',
    '(2d6+1)[a+b (c)]*2',
    '3d1000000rr<=999990',
    '2d6+900d6!>=2+90d4!',
  ])('give what the product gives for %s', (typed) => {
    const formula = parseFormula(typed);
    for (let index = 0; index < 5; index++) {
      const face = facesFrom(SEED, { index, purpose: 'roll', formula: formula.text });
      expect(roll(formula.text, face)).toEqual(rollFromSeed(SEED, { index }, 'roll', formula));
    }
  });

  it.each(['{2d20kh1}+6 To-Hit', 'ceil((1d8-3)/2)', 'max(1, 1d4-1)', '1d20>15+2', '2d6r<2cs>6+1'])(
    'are enough for %s, typed as in Roll20',
    (typed) => {
      const formula = parseFormula(typed, { dialect: 'roll20' });
      const face = facesFrom(SEED, { index: 0, purpose: 'roll', formula: formula.text });
      expect(roll(formula.text, face)).toEqual(rollFromSeed(SEED, { index: 0 }, 'roll', formula));
    },
  );

  it('list as faults only formulas that the product would not store', () => {
    const table = /\| Rule .*?\n\n/s.exec(page)[0];
    const faults = table.split('\n').flatMap((row) => row.split('|')[2]?.match(/`.*?`/g) ?? []);
    const isStored = (text: string) => {
      try {
        return parseFormula(text).text === text;
      } catch (error) {
        if (error instanceof BadNotation) return false;
        throw error;
      }
    };
    expect(faults).toContain('`1001d6`');
    expect(faults.filter((quoted) => isStored(quoted.slice(1, -1)))).toEqual([]);
  });
});

it('shares no code between the product and the second verifier', () => {
  const source = readFileSync('test/proof/second-verifier.js', 'utf8');
  expect(source.match(/\b(from '|import\(|require\().*/g)).toEqual(["from 'node:crypto';"]);
});
