import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { Gateway } from './gateway.js';
import { AUTOCOMPLETE, COMMAND, Interaction, Rejection, rejectIf } from './interaction.js';
import { checkCommands, toOptions } from './limits.js';

export const TOKEN = 'made-up.for-the.stand-in_0123456789';
const APPLICATION = '900000000000000001';
const [TEXT_CHANNEL, THREAD] = [0, 11];

/** A stand-in for Discord's REST API and gateway, on loopback. It is written from Discord's documentation. */
export class Discord {
  api: string;
  gateway: Gateway;
  application = { id: APPLICATION, interactions_endpoint_url: null };
  commands = [];
  readonly interactions: Interaction[] = [];
  /** The code and message of each request that it has rejected. */
  readonly rejected: string[] = [];
  /** Carries out the next callback, and breaks the connection in place of answering. */
  losesCallbackAnswer = false;

  private gatewayUrl: string;
  private readonly server = createServer(async (request, response) => {
    const json = (status: number, body: unknown) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    try {
      const body = await this.route(request, JSON.parse((await text(request)) || '{}'));
      if (this.losesCallbackAnswer && request.url.includes('/callback')) {
        this.losesCallbackAnswer = false;
        request.socket.resetAndDestroy();
      } else if (body === undefined) response.writeHead(204).end();
      else json(200, body);
    } catch ({ status = 500, code, message }) {
      this.rejected.push(`${code} ${message}`);
      json(status, { code, message });
    }
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const host = `127.0.0.1:${this.server.address().port}`;
    [this.api, this.gatewayUrl] = [`http://${host}/api`, `ws://${host}`];
    this.gateway = new Gateway(this.server, this.gatewayUrl, TOKEN, APPLICATION);
    return this;
  }

  /** A user sends a slash command or, with `focused`, is typing in that option. With `parent`, the channel is a thread. */
  interact({ user, guild, channel, parent = undefined }, name: string, values: object, focused?: string) {
    const command = this.commands.find((one) => one.name === name);
    const id = String(1_500_000_000_000_000_000n + BigInt(this.interactions.length));
    const interaction = new Interaction({
      id,
      application_id: APPLICATION,
      type: focused ? AUTOCOMPLETE : COMMAND,
      token: `interaction-token-${id}`,
      version: 1,
      guild_id: guild,
      channel: { id: channel, type: parent ? THREAD : TEXT_CHANNEL, parent_id: parent ?? 'a-category' },
      member: { user: { id: user, username: user }, roles: [] },
      data: {
        id: '1',
        type: 1,
        name,
        ...(Object.keys(values).length > 0 && { options: toOptions(command, values, focused) }),
      },
    });
    this.interactions.push(interaction);
    this.deliver(interaction);
    return interaction;
  }

  deliver({ payload }: Interaction) {
    this.gateway.dispatch('INTERACTION_CREATE', payload);
  }

  async stop() {
    this.gateway.stop();
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  private route({ method, url, headers }: IncomingMessage, body) {
    if (!headers['user-agent']?.startsWith('DiscordBot (')) throw new Rejection(403, 40333, 'No user agent');
    const route = `${method} ${decodeURIComponent(new URL(url, this.api).pathname).replace('/api/v10', '')}`;
    const { id, token } = {
      ...this.interactions.find(({ payload }) => url.includes(payload.token))?.payload,
    };
    const interaction = this.interactions.find(({ payload }) => payload.id === id);
    const webhook = `/webhooks/${APPLICATION}/${token}`;
    if (route === `POST /interactions/${id}/${token}/callback`) return interaction.callback(body);
    if (route === `POST ${webhook}`) return interaction.followUp(body);
    if (route === `GET ${webhook}/messages/@original`) return interaction.original;
    if (route === `PATCH ${webhook}/messages/@original`) return interaction.edit(body);
    if (route === `DELETE ${webhook}/messages/@original`) return void (interaction.original.deleted = true);

    if (headers.authorization !== `Bot ${TOKEN}`) throw new Rejection(401, 0, '401: Unauthorized');
    if (route === 'GET /applications/@me') return this.application;
    if (route === 'GET /gateway/bot') {
      const session_start_limit = {
        total: 1000,
        remaining: 1000,
        reset_after: 14_400_000,
        max_concurrency: 1,
      };
      return { url: this.gatewayUrl, shards: 1, session_start_limit };
    }
    if (route !== `PUT /applications/${APPLICATION}/commands`) throw new Rejection(404, 0, '404: Not Found');
    rejectIf(checkCommands(body));
    return (this.commands = body);
  }
}
