import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { withServer } from '@test/server';

const PUBLIC = 'https://table.example/amber';

const held = withServer({ args: ['--public-url', `${PUBLIC}/`, '--cors', 'https://overlay.example'] });

async function fetchRaw(url: string, accepted: string, key = '') {
  const headers = { 'accept-encoding': accepted, authorization: `Bearer ${key}` };
  const [response] = await once(get(url, { headers, agent: false }), 'response');
  return { ...response.headers, bytes: await buffer(response) };
}

it('gives its public address to the page and in its OpenAPI document', async () => {
  const { eye } = await held.server.table();
  expect(await eye.get('/v1/addresses')).toEqual({ public: PUBLIC, lan: [] });
  expect((await eye.get('/openapi.json')).servers).toEqual([{ url: PUBLIC }]);
});

describe('compression', () => {
  it('gives the page’s script and the client in the form that is accepted, with the same headers', async () => {
    const { url } = held.server;
    const [script] = /assets\/index-[\w-]+\.js/.exec(await (await fetch(url)).text());
    for (const file of [`${url}/${script}`, `${url}/client.js`]) {
      const plain = await fetchRaw(file, 'identity');
      for (const [encoding, expand] of Object.entries({ br: brotliDecompressSync, gzip: gunzipSync })) {
        const small = await fetchRaw(file, encoding);
        expect([small['content-encoding'], expand(small.bytes).equals(plain.bytes)]).toEqual([
          encoding,
          true,
        ]);
        for (const header of ['content-type', 'cache-control', 'access-control-allow-origin', 'vary'])
          expect(small[header]).toBe(plain[header]);
      }
    }
  });

  it('covers the list of commands, and nothing that holds a campaign’s words', async () => {
    const { gm } = await held.server.table();
    await gm.send('note.add', { text: 'The Jewel is in the cellar. '.repeat(50), visibility: 'private' });
    const ask = (path, accepted = 'br, gzip') => fetchRaw(gm.urlOf(path), accepted, gm.key);
    const [small, plain] = [await ask('/commands'), await ask('/commands', 'gzip;q=0')];
    expect(gunzipSync(small.bytes).equals(plain.bytes)).toBe(true);
    expect([small.vary, plain.vary]).toEqual(['Origin, Accept-Encoding', 'Origin, Accept-Encoding']);
    for (const path of ['/entries', '/events', '/export'])
      expect((await ask(path)).bytes.toString()).toContain('The Jewel is in the cellar');
  });
});
