// This file, raw-read.ts and scavenge.ts reach past the client's public interface. They are why its version is pinned.
import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EndPoint, EventStoreDBClient } from '@eventstore/db-client';
import { discoverEndpoint } from '@eventstore/db-client/dist/Client/discovery.js';
import {
  type ConnectionOptions,
  parseConnectionString,
} from '@eventstore/db-client/dist/Client/parseConnectionString.js';
import { Channel, ChannelCredentials, connectivityState, status } from '@grpc/grpc-js';
import { describeError } from '../reasons.js';
import { TlsCredentials } from './tls.js';

/** The client's own defaults. */
const KEEP_ALIVE_MS = 10_000;
const MAX_MESSAGE_BYTES = 17 * 1024 * 1024;

/** The address that the client is given. When it asks for this one, no node has named a leader and we choose. */
const ANY_NODE = 'any-node.invalid:0';

/** The client, on channels made here: it takes no TLS credentials but its own, and those fail for an IP address. */
export function createClient(connectionString: string, onConnect: () => void): EventStoreDBClient {
  const options = parseConnectionString(connectionString);
  const { connectionName, keepAliveInterval = KEEP_ALIVE_MS, keepAliveTimeout = KEEP_ALIVE_MS } = options;
  const client = new EventStoreDBClient(
    { endpoint: ANY_NODE, connectionName, keepAliveInterval, keepAliveTimeout },
    { insecure: options.tls === false },
  );
  const credentials = createCredentials(options);
  const chooseNode = nodeChooser(options, credentials);
  const neverIfNegative = (ms: number): number => (ms < 0 ? Number.MAX_VALUE : ms);

  client['createChannel'] = async () => {
    const wanted = await client['resolveUri']();
    const channel = new Channel(wanted === ANY_NODE ? await chooseNode() : wanted, credentials, {
      'grpc.keepalive_time_ms': neverIfNegative(keepAliveInterval),
      'grpc.keepalive_timeout_ms': neverIfNegative(keepAliveTimeout),
      'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
    });
    watchConnections(channel, onConnect);
    return channel;
  };
  reconnectSafely(client);
  return client;
}

/** A channel connects again by itself, and no call need fail for it. */
function watchConnections(channel: Channel, onConnect: () => void): void {
  const state = channel.getConnectivityState(false);
  if (state === connectivityState.READY) onConnect();
  if (state !== connectivityState.SHUTDOWN)
    channel.watchConnectivityState(state, Infinity, () => watchConnections(channel, onConnect));
}

function createCredentials({ tls, tlsCAFile }: ConnectionOptions): ChannelCredentials {
  if (tls === false) return ChannelCredentials.createInsecure();
  try {
    return new TlsCredentials(tlsCAFile ? readFileSync(tlsCAFile) : undefined);
  } catch (cause) {
    throw new Error(`its tlsCAFile cannot be read: ${describeError(cause)}`, { cause });
  }
}

/**
 * Asks a cluster for its leader. The client's discovery does not say why it failed, so after a failure the URL's hosts
 * are taken in turn, and the call that follows fails with the cause, such as a certificate that is not trusted.
 */
function nodeChooser(options: ConnectionOptions, credentials: ChannelCredentials): () => Promise<string> {
  const { hosts, dnsDiscover, maxDiscoverAttempts, discoveryInterval, gossipTimeout } = options;
  const cluster = { endpoints: hosts, maxDiscoverAttempts, discoveryInterval, gossipTimeout };
  let turn = 0;
  const nextHost = (): EndPoint | undefined => hosts[turn++ % hosts.length];
  let last: EndPoint | undefined;

  return async () => {
    // A node is chosen again only when the last has failed, so discovery asks that one last.
    last =
      dnsDiscover || hosts.length > 1
        ? await discoverEndpoint(cluster, credentials, last).catch(nextHost)
        : nextHost();
    if (!last) throw new Error('its URL needs a host');
    return `${last.address}:${last.port}`;
  };
}

/**
 * Changes how the client leaves a node after a failure. Left alone, it stays with a node that has fallen silent, and it
 * has an unhandled rejection when it closes a channel under an append that is just starting. So it leaves after a
 * missed deadline too, and in a turn of the event loop of its own, the one after the failure.
 */
function reconnectSafely(client: EventStoreDBClient): void {
  const reconnect = client['handleError'];
  client['handleError'] = async (stub, error) => {
    const silent = 'code' in error && error.code === status.DEADLINE_EXCEEDED;
    await nextTurn();
    await reconnect(stub, silent ? Object.assign(new Error(), { code: status.UNAVAILABLE }) : error).catch(
      () => undefined,
    );
  };
}
