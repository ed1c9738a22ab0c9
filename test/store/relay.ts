import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP relay on loopback in front of a test's own server, for network faults. */
export async function startRelay(port) {
  const links = new Set();
  let silent = false;
  let trigger;

  const server = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    const link = {
      dead: silent,
      cutAtReply: false,
      cut: () => [client, upstream].forEach((end) => end.destroy()),
    };
    links.add(link);
    client.on('data', (chunk) => {
      if (link.dead) return;
      if (trigger && chunk.includes(trigger)) [link.cutAtReply, trigger] = [true, undefined];
      upstream.write(chunk);
    });
    upstream.on('data', (chunk) => (link.cutAtReply ? link.cut() : link.dead || client.write(chunk)));
    for (const end of [client, upstream]) {
      end.setNoDelay().on('error', () => undefined);
      end.on('close', () => link.dead || link.cut());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const cutAll = () => links.forEach((link) => link.cut());
  return {
    /** The URL, changed to lead through the relay. */
    reroute: (url) => url.replace(`:${port}`, `:${server.address().port}`),
    cutAll,
    /** Passes on the next request that holds this text, and cuts its connection in place of the reply. */
    cutAtReplyTo: (text) => (trigger = text),
    /** Drops every byte and closes nothing. The connections of that time stay dead after `recover`. */
    fallSilent() {
      silent = true;
      for (const link of links) link.dead = true;
    },
    recover: () => (silent = false),
    async stop() {
      cutAll();
      await once(server.close(), 'close');
    },
  };
}
