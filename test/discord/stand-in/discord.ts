import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { Gateway } from './gateway.js';
import { AUTOCOMPLETE, COMMAND, Interaction, Rejection, rejectIf } from './interaction.js';
import { checkCommands, toOptions } from './limits.js';

export const TOKEN = 'made-up.for-the.stand-in_0123456789';
const APPLICATION = '900000000000000001';
const [TEXT_CHANNEL, THREAD] = [0, 11];

const DISCORD_EPOCH = 1_420_070_400_000;

/** With 429 a request is not carried out. With the others it is, and its answer is lost. */
type Fault = 429 | 502 | 'reset';

/** A stand-in for Discord's REST API and gateway, on loopback. It is written from Discord's documentation. */
export class Discord {
  api: string;
  gateway: Gateway;
  application = { id: APPLICATION, interactions_endpoint_url: null };
  commands = [];
  readonly interactions: Interaction[] = [];
  /** The code and message of each request that it has rejected. */
  readonly rejected: string[] = [];
  /** How far its clock is ahead of this machine's, in milliseconds. */
  clockAhead = 0;

  private readonly faults: { path: RegExp; fault: Fault }[] = [];
  private gatewayUrl: string;
  private readonly server = createServer(async (request, response) => {
    const json = (status: number, body: unknown) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const index = this.faults.findIndex(({ path }) => path.test(`${request.method} ${request.url}`));
    const fault = index < 0 ? undefined : this.faults.splice(index, 1)[0].fault;
    if (fault === 429) {
      response.setHeader('retry-after', '0.1');
      return json(429, { message: 'You are being rate limited.', retry_after: 0.1, global: false });
    }
    try {
      const body = await this.route(request, JSON.parse((await text(request)) || '{}'));
      if (fault === 'reset') request.socket.resetAndDestroy();
      else if (fault === 502) response.writeHead(502).end('Bad Gateway');
      else if (body === undefined) response.writeHead(204).end();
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
    const id = String(
      (BigInt(Date.now() + this.clockAhead - DISCORD_EPOCH) << 22n) + BigInt(this.interactions.length),
    );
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

  /** Spoils the next request whose method and path match. */
  failOnce(path: RegExp, fault: Fault) {
    this.faults.push({ path, fault });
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
