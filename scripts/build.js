// Builds all that the server needs and serves: its own code, the dashboard, the OpenAPI document and the client.
// It checks no types; `npm run check:types` does.
import { exec } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { compressServed } from './compress-served.js';

rmSync('dist', { recursive: true, force: true });

// The server compiles in another process while this one loads its tools, which takes as long.
const compiled = promisify(exec)('nest build');
const { build } = await import('vite');
const { bundleClient, packClient } = await import('./client-package.js');
const { bundleServer } = await import('./bundle-server.js');
await build({ root: 'apps/dashboard', logLevel: 'warn' });
await bundleClient();
const compressed = compressServed();
// Loaded now, it is ready when the server has compiled.
await import('openapi-typescript');

await compiled;
// The bundler works on other threads meanwhile.
await Promise.all([compressed, bundleServer(), import('./generate-client-types.js')]);
packClient();
