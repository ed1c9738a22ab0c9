import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const executablePath =
  process.env.LEDGER_TEST_CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

const MISSING = 'Chromium is not on PATH, and LEDGER_TEST_CHROMIUM does not name it';

export function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error(`${MISSING}.`);
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ],
  });
}

/** A `describe` for tests that need Chromium. Without one it is skipped, or fails under LEDGER_TEST_REQUIRE_ALL=1. */
export function describeInBrowser(name: string, suite: () => void) {
  if (executablePath || process.env.LEDGER_TEST_REQUIRE_ALL === '1') return describe(name, suite);
  process.stderr.write(`Skipping "${name}": ${MISSING}.\n`);
  describe.skip(name, suite);
}

/** Runs one browser for the suite that this is called in. Read `.browser` inside a test or a later hook. */
export function withBrowser() {
  const held = {} as { browser: Browser };
  beforeAll(async () => void (held.browser = await launchBrowser()));
  afterAll(() => held.browser?.close());
  return held;
}
