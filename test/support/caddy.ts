import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { until } from '../third-parties/until.js';
import { LAN_NAME } from './browser.js';
import { findProgram } from './installed.js';
import { blocksIn } from './manual.js';
import { scratchFolder } from './server.js';

const installed = findProgram('Caddy', 'LEDGER_TEST_CADDY', ['caddy']);

export const describeWithCaddy = installed.describe;

/** These keep Caddy on loopback and off the network, with an authority of its own that nothing is told to trust. */
const ISOLATED = [
  'admin off',
  'default_bind 127.0.0.1',
  'auto_https disable_redirects',
  'local_certs',
  'skip_install_trust',
  'ocsp_stapling off',
];

/** An address for Caddy to serve, on a free port. The server behind it must know that first. */
export async function freeSite() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return `https://${LAN_NAME}:${port}`;
}

/** Runs Caddy with the manual's Caddyfile, but for the two addresses and the options above. */
export async function startCaddy(site: string, serverUrl: string) {
  const folder = scratchFolder();
  const [manuals] = blocksIn('docs/playing-over-the-internet.md', 'caddyfile');
  const config = manuals
    .replace(/^{\n/, `{\n${ISOLATED.join('\n')}\n`)
    .replace('table.example', site)
    .replace('127.0.0.1:3000', new URL(serverUrl).host);
  if (!config.includes('local_certs')) throw new Error('The Caddyfile must start with its global options.');
  writeFileSync(join(folder, 'Caddyfile'), config);

  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const child = spawn(installed.executablePath(), ['run'], { cwd: folder, env });
  const closed = once(child, 'close');
  const caddy = {
    log: '',
    async stop() {
      // On a gentler signal it would wait for every stream to end.
      child.kill('SIGKILL');
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
  for (const output of [child.stdout, child.stderr]) output.on('data', (text) => (caddy.log += text));
  await until(() => caddy.log.includes('certificate obtained') || child.exitCode !== null);
  if (child.exitCode !== null) throw new Error(`Caddy did not start:\n${caddy.log}`);
  return caddy;
}
