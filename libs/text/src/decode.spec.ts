import { text } from 'node:stream/consumers';
import { decode } from './index.js';

const NAME = 'Žofie 🐉';
const utf16 = () => Buffer.from(`\ufeff${NAME}`, 'utf16le');
const latin1 = (letters: string) => Buffer.from(letters, 'latin1');

function refuse(encoding: string): never {
  throw new Error(`not ${encoding}`);
}

it.each([
  ['UTF-8', Buffer.from(NAME), undefined, NAME],
  ['a byte order mark, whatever is named', Buffer.from(`\ufeff${NAME}`), 'windows-1252', NAME],
  ['UTF-16', utf16(), undefined, NAME],
  ['big-endian UTF-16', utf16().swap16(), undefined, NAME],
  ['a named code page', latin1('\x8eofie\x92s'), 'windows-1252', 'Žofie’s'],
  ['a code page of two bytes a letter', latin1('\x97\xb3'), 'shift_jis', '竜'],
  ['a replacement character that the file really has', Buffer.from('\ufffd'), undefined, '\ufffd'],
  ['one letter', Buffer.from('a'), undefined, 'a'],
])('decodes %s, also a byte at a time', async (_, file, encoding, expected) => {
  for (const chunks of [[file], [...file].map((byte) => Buffer.of(byte))])
    expect(await text(decode(chunks, { encoding, refuse }))).toBe(expected);
});

it.each([
  ['in the middle', latin1('Zo\xeb Bell'), 'not utf-8', 'Zo\ufffd Bell'],
  ['at the end', latin1('Zo\xeb'), 'not utf-8', 'Zo\ufffd'],
  ['after a byte order mark', latin1('\xff\xfeZ\0o'), 'not utf-16le', 'Z\ufffd'],
])('refuses or replaces a bad byte %s', async (_, file, refusal, replaced) => {
  await expect(text(decode([file], { refuse }))).rejects.toThrow(refusal);
  expect(await text(decode([file]))).toBe(replaced);
});

it("passes on its source's error", async () => {
  async function* broken() {
    yield Buffer.from(NAME);
    throw new Error('It broke off.');
  }
  await expect(text(decode(broken(), { refuse }))).rejects.toThrow('It broke off.');
});
