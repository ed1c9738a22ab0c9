import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, firefox } from 'playwright-core';

/** A browser's program: the one that a variable names, or else the first of some names on PATH. */
function findBrowser(title: string, variable: string, names: readonly string[]) {
  const path =
    process.env[variable] ||
    (process.env.PATH ?? '')
      .split(delimiter)
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find((one) => existsSync(one));
  const missing = `${title} is not on PATH, and ${variable} does not name it`;
  return {
    executablePath() {
      if (!path) throw new Error(`${missing}.`);
      return path;
    },
    /** A `describe` for tests that need it. Without it they are skipped, or fail under LEDGER_TEST_REQUIRE_ALL=1. */
    describe(name: string, suite: () => void) {
      if (path || process.env.LEDGER_TEST_REQUIRE_ALL === '1') return describe(name, suite);
      process.stderr.write(`Skipping "${name}": ${missing}.\n`);
      describe.skip(name, suite);
    },
  };
}

/** The headless shell comes first: it draws no browser window around each page, which halves a test's work. */
const CHROMIUM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const installedChromium = findBrowser('Chromium', 'LEDGER_TEST_CHROMIUM', CHROMIUM_NAMES);
const installedFirefox = findBrowser('Firefox', 'LEDGER_TEST_FIREFOX', ['firefox-esr', 'firefox']);

export const describeInBrowser = installedChromium.describe;
export const describeInFirefox = installedFirefox.describe;

/** Chromium finds this name at 127.0.0.1, but trusts it no more than an address on a home network. */
export const LAN_NAME = 'table.test';

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: installedChromium.executablePath(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`,
    ],
  });
}

/**
 * The channel makes Playwright drive an ordinary Firefox, over WebDriver BiDi, in place of its own patched one.
 * Playwright is pinned because from 1.65 it sends `emulation.setMediaFeaturesOverride`, which Firefox ESR lacks.
 */
export function launchFirefox(): Promise<Browser> {
  return firefox.launch({ channel: 'moz-firefox', executablePath: installedFirefox.executablePath() });
}

/** Runs one browser for the suite that this is called in. Read `.browser` inside a test or a later hook. */
export function withBrowser(launch = launchBrowser) {
  const held = {} as { browser: Browser };
  beforeAll(async () => void (held.browser = await launch()));
  afterAll(() => held.browser?.close());
  return held;
}
