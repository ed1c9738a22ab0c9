import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@test/server';
import { withFlagsFromNpm } from './npm-flags.js';
import { serveOptions } from './options.js';

const options = serveOptions({ logLevel: 'warn' });

/** The real npm, given what PowerShell leaves of a command. PowerShell itself is not run. */
function argumentsAfter(...flags: string[]) {
  const folder = scratchFolder();
  try {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ scripts: { start: 'node print.js demo' } }));
    writeFileSync(
      join(folder, 'print.js'),
      'console.log(JSON.stringify([process.argv.slice(2), process.env]))',
    );
    const printed = execFileSync('npm', ['start', '--silent', ...flags], { cwd: folder, encoding: 'utf8' });
    const [args, env] = JSON.parse(printed);
    return withFlagsFromNpm(args, options, env);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

it('gets back the flags that npm took, each with its value', () => {
  expect(argumentsAfter('--lan', '--public-url', 'https://table.example', '--port=8080')).toEqual([
    'demo',
    '--port=8080',
    '--lan=yes',
    '--public-url',
    'https://table.example',
  ]);
});

it('adds nothing to flags that arrived', () => {
  expect(argumentsAfter('--', '--port', '8080')).toEqual(['demo', '--port', '8080']);
});

it('refuses to guess which value belongs to which flag', () => {
  const env = { npm_lifecycle_event: 'start', npm_config_port: 'true', npm_config_store: 'true' };
  expect(() => withFlagsFromNpm(['demo', '8080', 'a.db'], options, env)).toThrow('--port=8080');
});
