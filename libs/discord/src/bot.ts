import { API, Client, GatewayDispatchEvents } from '@discordjs/core';
import { DefaultRestOptions, REST } from '@discordjs/rest';
import { WebSocketManager } from '@discordjs/ws';
import { Interactions } from './gateway/interactions.js';
import { registerCommands } from './gateway/register.js';
import type { Escape } from './gateway/reply.js';
import { watchGateway } from './gateway/watch-gateway.js';
import { Ledger } from './ledger/ledger.js';
import { LinksFile } from './links/links-file.js';

export interface BotOptions {
  /** The ledger's address. */
  readonly url: string;
  readonly token: string;
  /** The path of the file of links. */
  readonly links: string;
  /** Discord's API, if it is not at its usual address. */
  readonly discordApi?: string | undefined;
  /** How long to wait for the ledger, for one slash command. */
  readonly patienceMs: number;
  readonly escape: Escape;
  readonly log: (line: string) => void;
  /** Called once the bot has started. It resolves when the bot is to stop. */
  readonly whenStopped: () => Promise<unknown>;
}

/** Discord sends slash commands to a bot with no intents. So the bot asks for none, and is sent no messages. */
const NO_INTENTS = 0;

/** Runs the bot until it is stopped, or rejects with what keeps it from running. Commands that are under way are answered first. */
export async function runBot(options: BotOptions): Promise<void> {
  const { token, discordApi = DefaultRestOptions.api, patienceMs, escape, log } = options;
  const ledger = new Ledger(options.url);
  await ledger.check();
  const links = await LinksFile.open(options.links);

  const rest = new REST({ api: discordApi }).setToken(token);
  const gateway = new WebSocketManager({ token, rest, intents: NO_INTENTS });
  const client = new Client({ rest, gateway });
  const application = await registerCommands(client.api, discordApi);
  log(
    `To add the bot to a server, open https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands`,
  );

  // Only an error's message is printed: its other fields may hold a request, with a token or a key.
  const warn = (what: string, error: unknown) =>
    log(`${what}: ${error instanceof Error ? error.message : String(error)}`);
  const interactions = new Interactions({
    api: client.api.interactions,
    apiWithoutRetries: new API(new REST({ api: discordApi, retries: 0 })).interactions,
    ledger,
    links,
    escape,
    patienceMs,
    warn,
  });
  client.on(GatewayDispatchEvents.InteractionCreate, ({ data }) => interactions.take(data));

  try {
    const failed = watchGateway(gateway, log);
    await Promise.race([failed, gateway.connect().then(() => failed), options.whenStopped()]);
    await gateway.destroy();
  } finally {
    await interactions.finish();
  }
}
