import { badField, type CommandDescription, fieldsOf } from '@ledger/rulebook';
import type { FastifyReply } from 'fastify';

export const canDraw = ({ input }: CommandDescription): boolean => fieldsOf(input).has('entropy');

/** For the `headers` of a command that can draw. */
export const ENTROPY_HEADER = {
  'Ledger-Entropy':
    '32 to 64 hex digits, to be the `entropy` if the body has none. A repeat under one Idempotency-Key may have others',
};

/** Reads the Ledger-Entropy header. A client can send it with every command, without knowing which of them draw. */
export function readEntropy({ request }: FastifyReply): string | undefined {
  const entropy = request.headers['ledger-entropy']?.toString();
  if (entropy === undefined || /^[0-9a-f]{32,64}$/i.test(entropy)) return entropy;
  return badField('Ledger-Entropy', 'must be from 32 to 64 hex digits');
}
