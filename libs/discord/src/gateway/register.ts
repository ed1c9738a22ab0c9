import { type API, ApplicationIntegrationType, InteractionContextType } from '@discordjs/core';
import { DiscordAPIError } from '@discordjs/rest';
import { SLASH_COMMANDS } from '../commands/index.js';

const UNAUTHORIZED = 401;

export const WRONG_TOKEN =
  "Discord does not accept DISCORD_TOKEN. In Discord's developer portal, open your application's Bot page, press Reset Token, and use that.";

function explain(error: unknown, address: string): never {
  if (error instanceof DiscordAPIError && error.status === UNAUTHORIZED) throw new Error(WRONG_TOKEN);
  const cause = error instanceof Error ? error.message : String(error);
  throw new Error(
    `Discord's API at ${address} did not answer as it should (${cause}). Check the connection.`,
  );
}

/** Gives Discord the bot's slash commands, in place of any that the application had. It gives the application's id. */
export async function registerCommands(api: API, address: string): Promise<string> {
  const application = await api.applications.getCurrent().catch((error: unknown) => explain(error, address));
  if (application.interactions_endpoint_url)
    throw new Error(
      "This application has an Interactions Endpoint URL, so Discord would send its commands there. Clear it in Discord's developer portal, or make another application.",
    );
  const definitions = SLASH_COMMANDS.map(({ name, description, options }) => ({
    name,
    description,
    options,
    contexts: [InteractionContextType.Guild],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  }));
  await api.applicationCommands
    .bulkOverwriteGlobalCommands(application.id, definitions)
    .catch((error: unknown) => explain(error, address));
  return application.id;
}
