import { hash } from 'node:crypto';
import type { FastifyInstance } from 'fastify';

export const SEQ_HEADER = 'ledger-seq';

/** Tags each view by what this viewer gets, so that a tag changes with nothing they cannot see. */
export function tagViews(fastify: FastifyInstance): void {
  fastify.addHook('onSend', (request, reply, payload, done) => {
    if (reply.statusCode !== 200 || typeof payload !== 'string' || !reply.hasHeader(SEQ_HEADER)) {
      done(null, payload);
      return;
    }
    const etag = `"${hash('sha256', payload, 'base64url').slice(0, 27)}"`;
    reply.header('etag', etag).header('cache-control', 'private, no-cache');
    const held = request.headers['if-none-match']?.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
    const unchanged = held?.includes(etag) || held?.includes('*');
    if (unchanged) reply.status(304);
    done(null, unchanged ? null : payload);
  });
}
