import { sideStream } from '@ledger/ledger';
import type { Keyed } from '@ledger/rulebook';
import { type EventStore, newRecord, NO_STREAM } from '@ledger/store';
import type { Progress } from './progress.js';

/** The stream is cut back to its last record this often, so it never holds many more than this. */
const RECORDS_KEPT = 16;

/** The delivery progress of all of a campaign's webhooks. It holds no URL and no secret. */
export interface Checkpoint {
  /** The server that is delivering, if one is. */
  readonly holder: string | null;
  /** The campaign's head when `webhooks` was listed. */
  readonly head: number;
  readonly webhooks: Keyed<Progress>;
}

export interface SavedCheckpoint extends Checkpoint {
  readonly revision: number;
}

const NOTHING_SAVED: SavedCheckpoint = { revision: NO_STREAM, holder: null, head: 0, webhooks: {} };

/**
 * The stream of a campaign's webhook checkpoints. Only the last counts. Each is appended at the revision that its
 * writer saw, so only one of two racing servers succeeds. It is erased with the campaign.
 */
export class ProgressStream {
  private readonly name: string;

  constructor(
    private readonly store: EventStore,
    campaignStream: string,
  ) {
    this.name = sideStream(campaignStream, 'webhooks');
  }

  async read(): Promise<SavedCheckpoint> {
    const last = await this.store.readLast(this.name);
    return last ? { ...(JSON.parse(last.data) as Checkpoint), revision: last.revision } : NOTHING_SAVED;
  }

  /** @throws WrongRevision if another server has written since `after` */
  async write(checkpoint: Checkpoint, after: number): Promise<SavedCheckpoint> {
    await this.store.append(this.name, after, [newRecord('webhooks.checkpoint', checkpoint)]);
    const revision = after + 1;
    // If this fails, the next one removes these records too.
    if (revision > 0 && revision % RECORDS_KEPT === 0)
      await this.store.truncate(this.name, revision).catch(() => undefined);
    return { ...checkpoint, revision };
  }
}
