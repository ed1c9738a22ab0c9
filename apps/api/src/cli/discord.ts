import { once } from 'node:events';
import { dirname } from 'node:path';
import { parsePastedAddress } from '@ledger/client';
import { runBot } from '@ledger/discord';
import { plain } from '@ledger/projections';
import { isolateWithin } from '@ledger/rulebook';
import { makePrivateFolder } from '@ledger/store';
import { splitLine } from '../webhooks/formats/split-line.js';

export interface DiscordOptions {
  readonly url: string;
  readonly links: string;
  readonly patience: number;
  readonly discordApi?: string;
}

/** The token has no flag, since anyone on the machine can read a command line. */
function tokenInEnvironment(): string {
  const [, token] = /^["']?(?:Bot +)?([\w.-]+)["']?$/i.exec(process.env.DISCORD_TOKEN?.trim() ?? '') ?? [];
  if (token !== undefined) return token;
  throw new Error(
    "Set DISCORD_TOKEN to the token from your application's Bot page, in Discord's developer portal.",
  );
}

/** The bot writes players' text as a Discord webhook does. */
const escape = (line: string, max: number) => splitLine(plain(isolateWithin(line)), max);

export async function discord({ patience, ...options }: DiscordOptions): Promise<never> {
  const token = tokenInEnvironment();
  const url = parsePastedAddress(options.url);
  makePrivateFolder(dirname(options.links));
  await runBot({
    ...options,
    url,
    token,
    patienceMs: patience * 1000,
    escape,
    log: console.log,
    whenStopped,
  });
  // If the gateway was down, its library is still trying to reconnect.
  process.exit(0);
}

const whenStopped = () => Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
