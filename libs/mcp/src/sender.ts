import { createHash, randomBytes } from 'node:crypto';
import type { CampaignClient, Entry } from '@ledger/client';
import { stringify } from 'safe-stable-stringify';
import { z } from 'zod';

/**
 * A nonce is what tells a repeat of a call from a second roll of the same dice. The assistant gets one with each answer
 * that leads to a command. Left to make up its own, it would pick the same ones in every conversation.
 */
export const newNonce = (): string => randomBytes(8).toString('hex');

const WHERE_FROM = 'must be the nonce of your latest answer from status, commands, offer or send';
export const Nonce = z.string(WHERE_FROM).regex(/^[0-9a-f]{16}$/, WHERE_FROM);

export interface Sent {
  readonly entry: Entry;
  /** An earlier call had made the entry. */
  readonly repeated: boolean;
}

/** Sends commands one at a time, in the order of their calls. */
export class Sender {
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly campaign: CampaignClient) {}

  /**
   * The idempotency key follows from the call alone, so it holds across a restart of this process. Nobody else knows the
   * nonce, so nobody can find a sealed bid by trying the key of each amount. The client adds the entropy.
   */
  send(command: string, input: object, nonce: string, signal: AbortSignal): Promise<Sent> {
    const idempotencyKey = createHash('sha256')
      .update(stringify([nonce, command, input]))
      .digest('hex');
    const sent = this.last.then(async () => {
      const { head } = await this.campaign.get('/', {}, { signal });
      const entry = await this.campaign.sendUnchecked(command, input, { idempotencyKey, signal });
      return { entry, repeated: entry.seq <= head.seq };
    });
    this.last = sent.catch(() => undefined);
    return sent;
  }
}
