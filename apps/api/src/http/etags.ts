import { hash } from 'node:crypto';
import type { FastifyInstance } from 'fastify';

export const SEQ_HEADER = 'ledger-seq';

/**
 * Gives each view of a campaign an ETag. It is a hash of the body, so a change that the viewer cannot see does not
 * alter it. `@fastify/etag` would tag every response, and not only views.
 */
export function tagViews(fastify: FastifyInstance): void {
  fastify.addHook('onSend', (request, reply, payload, done) => {
    const isView = request.method !== 'POST' && reply.statusCode === 200 && reply.hasHeader(SEQ_HEADER);
    if (!isView || typeof payload !== 'string') {
      done(null, payload);
      return;
    }
    const etag = `"${hash('sha256', payload, 'base64url').slice(0, 27)}"`;
    reply.header('etag', etag).header('cache-control', 'private, no-cache');
    const cached = request.headers['if-none-match']?.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
    const unchanged = cached?.includes(etag) || cached?.includes('*');
    if (unchanged) reply.status(304);
    done(null, unchanged ? null : payload);
  });
}
