import { append, recordsFrom, retryOnConflict } from '@ledger/ledger';
import { type EventStore, newRecord } from '@ledger/store';

const STREAM = 'webhooks';

/** Lists each campaign that has ever had a webhook, by the random name of the campaign's own stream. */
export class Register {
  /** Records are compared as text, so a damaged one stops no other campaign's webhooks. */
  private readonly records = new Set<string>();
  private count = 0;

  constructor(private readonly store: EventStore) {}

  /** Like `has`, it is as of the last refresh. */
  get size(): number {
    return this.count;
  }

  has(stream: string): boolean {
    return this.records.has(JSON.stringify({ stream }));
  }

  add(stream: string): Promise<void> {
    return retryOnConflict(async () => {
      await this.refresh();
      return (
        this.has(stream) || append(this.store, STREAM, this.count, [newRecord('webhooks.used', { stream })])
      );
    });
  }

  /** Two of these may run at once, since taking in a record twice changes nothing. */
  async refresh(): Promise<void> {
    for await (const records of recordsFrom(this.store, STREAM, this.count)) {
      for (const { data, revision } of records) {
        this.records.add(data);
        this.count = Math.max(this.count, revision + 1);
      }
    }
  }
}
