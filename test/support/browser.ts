import { type Browser, chromium, firefox } from 'playwright-core';
import { findProgram } from './installed.js';

/** The headless shell comes first: it draws no browser window around each page, which halves a test's work. */
const CHROMIUM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const installedChromium = findProgram('Chromium', 'LEDGER_TEST_CHROMIUM', CHROMIUM_NAMES);
const installedFirefox = findProgram('Firefox', 'LEDGER_TEST_FIREFOX', ['firefox-esr', 'firefox']);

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
