import { createHash, createPublicKey, verify } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LedgerClient } from '@ledger/client';
import { isProven, notesIn, parseVerifierKey, provenBy } from '@ledger/witness';
import { runProgram, scratchFolder, withSharedServer } from '@test/server';
import { sealedExcept } from '../../libs/witness/src/format/chain.js';
import { SigningKey } from '../../apps/api/src/config/signing-key.js';

const held = withSharedServer();
const folder = scratchFolder();
let table;
let identity;

beforeAll(async () => {
  table = await held.server.table();
  identity = await held.server.caller().get('/v1/identity');
  await table.gm.send('session.start'); // 7
  await table.ana.send('dice.roll', { formula: '1d20' }); // 8
  await table.gm.send('session.end'); // 9
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('a receipt', () => {
  it('is a signed note, by a check that shares no code with ours', async () => {
    const { text, headers } = await table.eye.request('GET', '/receipt?at=8');
    const body = `campaign-ledger receipt\n${table.id}\n8\n${(await table.eye.get('/entries/8')).hash}\n`;
    const [, name, id, key] = /^([^+]+)\+([^+]+)\+(.+)$/.exec(identity.verifierKey);
    const typed = Buffer.from(key, 'base64');
    const signature = Buffer.from(text.split(' ').at(-1), 'base64');
    const publicKey = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: typed.subarray(1).toString('base64url') },
    });
    expect(headers.get('content-type')).toBe('text/plain; charset=utf-8');
    expect(text).toBe(`${body}\n— ${identity.name} ${signature.toString('base64')}\n`);
    expect(createHash('sha256').update(`${name}\n`).update(typed).digest('hex').slice(0, 8)).toBe(id);
    expect([typed[0], signature.toString('hex', 0, 4)]).toEqual([1, id]);
    expect(verify(null, Buffer.from(body), publicKey, signature.subarray(4))).toBe(true);
  });

  it('is the same for a member, the admin and the client, and is refused to a stranger', async () => {
    const client = new LedgerClient({ url: held.server.url, key: table.ana.key });
    expect(await client.campaign().receipt({ at: 8 })).toBe(await table.admin.get('/receipt?at=8'));
    expect(await client.identity()).toEqual(identity);
    expect((await held.server.caller().in(table.id).request('GET', '/receipt')).status).toBe(401);
    expect((await table.ana.request('GET', '/receipt?at=0')).body.code).toBe('before-the-beginning');
  });

  it.each([
    ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
    ['a quote in a chat', (text) => `She sent:\n${text.replace(/^/gm, '> ')}`],
    ['a plain dash and no blank line', (text) => text.replace('\n—', '-').trimEnd()],
    ['quotation marks', (text) => `“${text.trimEnd()}”`],
    ['a code fence on the same lines', (text) => `\`\`\`${text.trimEnd()}\`\`\``],
    ["the sender's name, and more talk", (text) => `[20:15] Ben: ${text.trimEnd()} is that - the same one`],
    ['a box of one line', (text) => text.replace(/^/gm, '> ').replaceAll('\n', ' ')],
    ['a dash that has become a bullet', (text) => text.replace('—', '•')],
    ['a dash in the wrong encoding', (text) => text.replace('—', 'â€”')],
    ['no dash', (text) => text.replace('— ', '')],
    ['a line wrapped by mail', (text) => text.replace(/ (\S+\n)$/, '\n$1')],
    ['invisible characters', (text) => text.replaceAll(' ', '\u00a0').replace(/\w{20}/g, '$&\u200b')],
  ])('is read through %s', async (_, mangle) => {
    const receipt = await table.ana.get('/receipt');
    expect(notesIn(mangle(receipt)).map(({ text }) => text)).toEqual([receipt]);
  });
});

describe('verify with receipts', () => {
  async function verdict(exported: string, receipt: string | Buffer, key = identity.verifierKey) {
    writeFileSync(join(folder, 'receipt.txt'), receipt);
    const args = ['verify', '-', '--receipt', 'receipt.txt', '--key', key];
    const { code, stdout, stderr } = await runProgram(args, { cwd: folder, stdin: exported });
    return `${code} ${stdout}${stderr}`;
  }

  it("takes a session's recap, even as PowerShell saves it", async () => {
    const recap = Buffer.from(`\ufeff${await table.ana.get('/sessions/1/recap')}`, 'utf16le');
    expect(await verdict(await table.ana.get('/export'), recap)).toMatch(
      /^0 [^]*signed for everything up to entry 9/,
    );
  });

  it("fails an export that stops short or has another history, and another key's receipt", async () => {
    const [whole, receipt] = [await table.ana.get('/export'), await table.ana.get('/receipt?at=9')];
    const other = SigningKey.generate();
    const contrary = other.sign({ kind: 'receipt', campaign: table.id, seq: 8, hash: 'a'.repeat(64) }).text;
    expect(await verdict(await table.ana.get('/export?at=8'), receipt)).toMatch(
      /^1 .*stops short of it, at 8/,
    );
    expect(await verdict(whole, contrary, other.verifierKey.text)).toMatch(/^1 .*has another history/);
    expect(await verdict(whole, contrary)).toMatch(/^1 .*is not signed by the key/);
    expect(await verdict(whole, receipt.slice(0, 60))).toMatch(/^2 .*holds no whole receipt/);
  });
});

it('lets no player make evidence against an honest host', async () => {
  const entries = (await table.ana.get('/export?at=8')).trim().split('\n').slice(1).map(JSON.parse);
  const roll = entries.at(-1);
  const receipt = await table.ana.get('/receipt?at=8');
  const proven = (notes, last = roll) =>
    provenBy(
      { campaign: table.id, notes, entries: [...entries.slice(0, -1), last] },
      parseVerifierKey(identity.verifierKey),
    );
  const [event] = roll.events;

  expect((await table.ana.request('GET', `/denial?seq=8&hash=${roll.hash}`)).body.code).toBe('entry-exists');
  expect([
    proven([receipt, await table.ana.get(`/denial?seq=7&hash=${roll.hash}`)]),
    proven([receipt, receipt.replace('receipt', 'denial')]),
    proven([receipt, receipt.replace(roll.hash, 'a'.repeat(64))]),
    proven([receipt], { ...roll, events: [{ ...event, data: { ...event.data, faces: [21] } }] }),
    proven([receipt], { ...roll, seeds: { open: 'a'.repeat(64) } }),
  ]).toEqual(Array(5).fill(undefined));
});

it("keeps the hidden seed out of the evidence for a public draw, since it would give the entry's secret ones", async () => {
  const roll = await table.ana.get('/entries/8');
  const mixed = { ...roll, seeds: { ...roll.seeds, hidden: 'a'.repeat(64) } };
  expect(sealedExcept(mixed, roll.events[0]).seeds).toEqual({ open: roll.seeds.open });
});

it('does not call a plain roll proven if the host chose its purpose, or made another draw first', async () => {
  const { commitments: committed } = await table.ana.send('dice.roll', { formula: '1d4' });
  const roll = await table.ana.send('dice.roll', { formula: '1d20', entropy: 'owl' });
  const [event] = roll.events;
  const proven = (events, command = 'dice.roll') =>
    isProven({ ...roll, events }, { command, entropy: 'owl', committed });
  const forAttack = { ...event, data: { ...event.data, purpose: 'attack' } };
  const second = { ...event, data: { ...event.data, draw: { index: 1, entropy: 'owl' } } };
  expect([proven([event]), proven([forAttack]), proven([event, second])]).toEqual([true, false, false]);
  expect(proven([forAttack, second], 'donnerjack.attack')).toBe(true);
});

describe('entropy', () => {
  const clientWith = (options = {}) =>
    new LedgerClient({ url: held.server.url, key: table.ana.key, ...options }).campaign();
  const entropyIn = ({ events }) => events[0].data.draw.entropy;
  const d20 = { formula: '1d20' };

  it('is 128 fresh bits for each command that can draw, unless the caller gives some', async () => {
    const client = clientWith();
    const [one, other] = [await client.send('dice.roll', d20), await client.send('dice.roll', d20)].map(
      entropyIn,
    );
    expect(`${one} ${other}`).toMatch(/^([0-9a-f]{32}) (?!\1)[0-9a-f]{32}$/);
    expect(entropyIn(await client.send('dice.roll', { ...d20, entropy: 'owl' }))).toBe('owl');
    expect((await client.send('note.add', { text: 'No dice' })).command.input).toEqual({
      redactable: ['text'],
    });
    expect(await table.gm.get('/verification')).toMatchObject({ sound: true, unchecked: 0 });
  });

  it('is the same on a retry', async () => {
    const sent = [];
    const losesTheFirst = (url, request) =>
      sent.push(request.headers['ledger-entropy']) === 1
        ? Promise.reject(new Error('lost'))
        : fetch(url, request);
    const entropy = entropyIn(await clientWith({ fetch: losesTheFirst }).send('dice.roll', d20));
    expect(sent).toEqual([entropy, entropy]);
  });

  it('does not keep a new process, or a released client, from getting its first entry back', async () => {
    const first = await clientWith().send('dice.roll', d20, { idempotencyKey: 'mine' });
    expect(await clientWith().send('dice.roll', d20, { idempotencyKey: 'mine' })).toEqual(first);
    expect(await table.ana.ok('POST', '/commands/dice.roll', d20, { 'idempotency-key': 'mine' })).toEqual(
      first,
    );
  });

  it('is refused if its header is not hex', async () => {
    const { status, body } = await table.ana.request('POST', '/commands/dice.roll', d20, {
      'ledger-entropy': 'owl',
    });
    expect([status, body.detail]).toEqual([400, expect.stringContaining('32 to 64 hex digits')]);
  });
});
