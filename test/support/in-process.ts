// Runs the built server in the test's own process, so that a worker loads Nest once and not for every server.
// Requests still go over HTTP, and the program's own options read the flags.
import { createRequire } from 'node:module';
import { PerformanceObserver } from 'node:perf_hooks';
import { Command } from 'commander';
import { pino } from 'pino';

/**
 * `require` passes by the tests' loader, which would double the time that Nest takes to load. The build has no source
 * maps, and those of its dependencies would only fill the heap.
 */
function built(path: string) {
  process.setSourceMapsEnabled(false);
  try {
    return createRequire(import.meta.url)(`../../dist/${path}.js`);
  } finally {
    process.setSourceMapsEnabled(true);
  }
}

// prom-client never disconnects its observer of garbage collection, which then keeps a stopped server in memory. That
// slows every later test, since closing a SQLite file collects the whole heap. So each server's observer is noted here.
const newObservers: PerformanceObserver[] = [];
const { observe } = PerformanceObserver.prototype;
PerformanceObserver.prototype.observe = function (options) {
  if (options.entryTypes?.includes('gc')) newObservers.push(this);
  observe.call(this, options);
};

/** Takes the arguments of `campaign-ledger serve` or `demo`. `output` is what the program would print and log. */
export async function serveInProcess([command, ...flags]: string[], adminKey: string) {
  const { createServer } = built('apps/api/src/server');
  const { rulebook } = built('apps/api/src/rulebook');
  const { serveOptions } = built('apps/api/src/cli/options');

  const parser = new Command().exitOverride();
  // The variables of whoever runs the tests must not count.
  for (const option of serveOptions({ logLevel: 'info' })) parser.addOption(option.env(undefined));
  const options = parser.parse(flags, { from: 'user' }).opts();

  const output = { stdout: '', stderr: '' };
  const log = pino({ level: options.logLevel, base: null }, { write: (line) => (output.stderr += line) });
  const app = await createServer({ options: { ...options, adminKey }, rulebook, log });
  const observers = newObservers.splice(0);
  await app.listen(options.port, options.host);
  const url: string = await app.getUrl();

  if (command === 'demo') {
    const { demoLinks } = built('apps/api/src/cli/demo');
    const { Ledger } = built('libs/ledger/src/index');
    output.stdout = await demoLinks({ ledger: app.get(Ledger), url, dataFolder: options.data });
  }

  let closing: Promise<void>;
  async function end(signal: NodeJS.Signals) {
    if (signal !== 'SIGTERM') throw new Error(`Only a spawned server can be sent ${signal}.`);
    await (closing ??= app.close());
    for (const observer of observers.splice(0)) observer.disconnect();
  }
  return { url, output, end };
}
