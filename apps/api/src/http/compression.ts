import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyInstance } from 'fastify';

/**
 * The two large answers that hold nothing but the rulebook. No other is compressed, since its length would tell
 * someone who watches the line whether words that they had put in it match a secret beside them (the BREACH attack).
 */
const COMPRESSED = ['/v1/campaigns/:campaign/commands', '/openapi.json'];

const compress = promisify(gzip);

export function compressRulebook(fastify: FastifyInstance): void {
  fastify.addHook('onSend', (request, reply, payload, done) => {
    if (!COMPRESSED.includes(request.routeOptions.url ?? '') || reply.statusCode >= 400) {
      done(null, payload);
      return;
    }
    reply.header('vary', [reply.getHeader('vary') ?? [], 'Accept-Encoding'].flat().join(', '));
    if (typeof payload !== 'string' || !negotiate(request.headers['accept-encoding'] ?? '', ['gzip'])) {
      done(null, payload);
      return;
    }
    reply.header('content-encoding', 'gzip');
    compress(payload).then((bytes) => done(null, bytes), done);
  });
}
