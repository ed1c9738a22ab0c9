import type { Idempotency } from '@ledger/ledger';
import { badField } from '@ledger/rulebook';
import type { FastifyReply } from 'fastify';

const MAX_KEY_LENGTH = 255;

/** For the `headers` of a route that creates something. */
export const IDEMPOTENCY_HEADER = {
  'Idempotency-Key':
    'Sending the same request again with the same key does nothing more, and gives the same answer',
};

/** Reads the Idempotency-Key header, if there is one, together with the caller's own key. */
export function readIdempotency({ request }: FastifyReply): Idempotency | undefined {
  const key = request.headers['idempotency-key']?.toString().replace(/^"(.*)"$/, '$1');
  if (key === undefined) return undefined;
  if (key === '' || key.length > MAX_KEY_LENGTH)
    badField('Idempotency-Key', `must be from 1 to ${MAX_KEY_LENGTH} characters long`);
  return { key, callersKey: request.caller?.key ?? '' };
}

export function markIfReplayed(reply: FastifyReply, replayed: boolean): void {
  if (replayed) reply.header('idempotent-replayed', 'true');
}

/** Takes `replayed` out of a result, and sends it as the Idempotent-Replayed header. */
export function moveReplayedToHeader<T extends { readonly replayed: boolean }>(
  reply: FastifyReply,
  { replayed, ...answer }: T,
): Omit<T, 'replayed'> {
  markIfReplayed(reply, replayed);
  return answer;
}
