import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';

const OP = {
  dispatch: 0,
  heartbeat: 1,
  identify: 2,
  resume: 6,
  reconnect: 7,
  invalidSession: 9,
  hello: 10,
  heartbeatAck: 11,
};
const CLOSE = {
  unknownOpcode: 4001,
  notAuthenticated: 4003,
  authenticationFailed: 4004,
  invalidVersion: 4012,
};

/** A stand-in for Discord's gateway, with one session at a time. It keeps each dispatch, to replay it on a resume. */
export class Gateway {
  /** How each connection began: `identify` or `resume`. */
  readonly greetings: string[] = [];
  intents: number;
  /** A code to close with, in answer to the next Identify. */
  refuseWith: number | undefined;
  /** A resume is answered only once this has resolved. */
  resumable: Promise<unknown> = Promise.resolve();
  /** How many dispatches that the bot has had already are replayed too. Discord does not promise to send each only once. */
  overlap = 0;

  private socket: WebSocket | undefined;
  private session = { id: '', dispatches: [] };
  private readonly server: WebSocketServer;

  constructor(
    http: Server,
    private readonly url: string,
    private readonly token: string,
    private readonly application: string,
  ) {
    this.server = new WebSocketServer({ server: http }).on('connection', (socket, { url: path }) => {
      const { pathname, searchParams } = new URL(path, url);
      if (searchParams.get('v') !== '10' || searchParams.get('encoding') !== 'json')
        return socket.close(CLOSE.invalidVersion);
      socket.on('error', () => undefined);
      socket.on('message', (data) => this.receive(socket, pathname, JSON.parse(data)));
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 }, s: null, t: null }));
    });
  }

  dispatch(t: string, d: object) {
    const payload = JSON.stringify({ op: OP.dispatch, t, s: this.session.dispatches.length + 1, d });
    this.session.dispatches.push(payload);
    this.socket?.send(payload);
  }

  /** Asks the bot to reconnect and resume. Until it has, dispatches are only kept. */
  askToReconnect() {
    this.socket.send(JSON.stringify({ op: OP.reconnect, d: null }));
    this.socket = undefined;
  }

  /** Without a code, the connection just breaks. */
  drop(code?: number) {
    if (code) this.socket.close(code);
    else this.socket.terminate();
    this.socket = undefined;
  }

  stop() {
    for (const socket of this.server.clients) socket.terminate();
  }

  private async receive(socket: WebSocket, path: string, { op, d }) {
    if (op === OP.heartbeat) return socket.send(JSON.stringify({ op: OP.heartbeatAck }));
    if (op !== OP.identify && op !== OP.resume)
      return socket.close(socket === this.socket ? CLOSE.unknownOpcode : CLOSE.notAuthenticated);
    if (d.token !== this.token) return socket.close(CLOSE.authenticationFailed);
    if (op === OP.identify) return this.refuseWith ? socket.close(this.refuseWith) : this.identify(socket, d);

    await this.resumable;
    if (d.session_id !== this.session.id || path !== '/resume')
      return socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
    this.socket = socket;
    for (const payload of this.session.dispatches.slice(Math.max(d.seq - this.overlap, 1)))
      socket.send(payload);
    this.dispatch('RESUMED', {});
    this.greetings.push('resume');
  }

  private identify(socket: WebSocket, { intents }) {
    this.intents = intents;
    this.socket = socket;
    this.session = { id: `session-${this.greetings.length}`, dispatches: [] };
    this.dispatch('READY', {
      v: 10,
      user: { id: this.application, username: 'Ledger', discriminator: '0', bot: true },
      guilds: [],
      session_id: this.session.id,
      resume_gateway_url: `${this.url}/resume`,
      application: { id: this.application, flags: 0 },
    });
    this.greetings.push('identify');
  }
}
