import { gather } from '@ledger/store';
import type { Projection, Surroundings } from '../campaigns/projection.js';
import { append, busy, untilWon } from './append.js';
import { Draft, type Order, type Receipt } from './draft.js';

const MAX_WAITING = 5000;
const MAX_ORDERS_A_COMMIT = 256;

interface Waiting {
  readonly order: Order;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

/**
 * The only way into a campaign's stream: decide, append at the expected revision, fold, answer. Orders that arrive
 * together share one commit, and none is answered, even with a refusal, until what it was decided from is durable.
 */
export class WritePath {
  private readonly waiting: Waiting[] = [];
  private working: Promise<void> | undefined;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly projection: Projection,
  ) {}

  get busy(): boolean {
    return this.working !== undefined;
  }

  submit(order: Order): Promise<Receipt> {
    if (this.waiting.length >= MAX_WAITING) return Promise.reject(busy());
    return new Promise((resolve, reject) => {
      this.waiting.push({ order, resolve, reject });
      this.working ??= this.work();
    });
  }

  async drained(): Promise<void> {
    await this.working;
  }

  private async work(): Promise<void> {
    while (this.waiting.length > 0) {
      await gather(this.waiting);
      const orders = this.waiting.splice(0, MAX_ORDERS_A_COMMIT);
      try {
        while (orders.length > 0) await untilWon(() => this.attempt(orders));
      } catch (error) {
        for (const waiting of orders) waiting.reject(error);
      }
    }
    this.working = undefined;
  }

  /** Answers and removes as many orders as fit one append. It answers none if another server has written meanwhile. */
  private async attempt(orders: Waiting[]): Promise<boolean> {
    // The damaged record may have been put back since.
    if (this.projection.damage) await this.projection.refresh();
    this.projection.checkUndamaged();
    const draft = new Draft(this.surroundings, this.projection);
    const answers: (() => void)[] = [];
    for (const waiting of orders) {
      if (!draft.hasRoomFor(waiting.order)) break;
      try {
        const receipt = await draft.add(waiting.order);
        answers.push(() => waiting.resolve(receipt));
      } catch (error) {
        answers.push(() => waiting.reject(error));
      }
    }
    if (!(await this.commit(draft))) return false;
    orders.splice(0, answers.length);
    for (const answer of answers) answer();
    return true;
  }

  private async commit({ base, records, appended }: Draft): Promise<boolean> {
    const { projection } = this;
    if (
      records.length > 0 &&
      (await append(this.surroundings.store, projection.log.stream, base.seq, records))
    ) {
      // The entries are durable whatever happens now, and the next refresh takes in any that this could not.
      await projection.accept(appended).catch(() => undefined);
      return true;
    }
    await projection.refresh();
    if (projection.head.seq !== base.seq) return false;
    // The append was refused and no rival's entry has come, so the store may have lost the end of the stream.
    if (records.length > 0) await projection.log.checkStored(base.seq);
    return records.length === 0;
  }
}
