import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { ADMIN_KEY, withServer } from '@test/server';

const held = withServer();
const run = promisify(execFile);

it("the guide's examples print what it says they do", async () => {
  const guide = readFileSync('docs/api.md', 'utf8');
  const blocks = [...guide.matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(
    ([, language]) => language !== 'json',
  );
  // Of the last three, projection.spec.ts and pages.spec.ts run two, and test/package compiles the like of the other.
  expect(blocks.map(([, language]) => language).join(' ')).toBe('js text sh text sh text js ts html');
  const [script, scriptPrints, events, eventsPrint, series, seriesPrints] = blocks.map(([, , body]) => body);
  const env = { ...process.env, LEDGER: held.server.url, ADMIN_KEY };

  expect((await run(process.execPath, ['--input-type=module', '-e', script], { env })).stdout).toBe(
    scriptPrints,
  );

  const gm = held.server.caller((await held.server.admin.in('amber').ok('POST', '/members/gm/key')).key);
  const { key } = await gm.ok('POST', '/members/overlay/key');
  const printedBy = async (shell: string) =>
    (await run('sh', ['-c', shell], { env: { ...env, KEY: key } })).stdout;
  expect(await printedBy(events)).toBe(eventsPrint);
  expect(await printedBy(series)).toBe(seriesPrints);
});
