import { Reading } from '../reading/reading.js';
import type { Order, Receipt } from '../writing/draft.js';
import { WritePath } from '../writing/write-path.js';
import type { Credential } from './head.js';
import { Projection, type Surroundings } from './projection.js';

/** A campaign that is open on this server. */
export class Campaign {
  private readonly writePath: WritePath;

  private constructor(
    surroundings: Surroundings,
    readonly projection: Projection,
  ) {
    this.writePath = new WritePath(surroundings, projection);
  }

  static async open(
    surroundings: Surroundings,
    stream: string,
    { founding = false } = {},
  ): Promise<Campaign> {
    return new Campaign(surroundings, await Projection.open(surroundings, stream, founding));
  }

  get inUse(): boolean {
    return this.writePath.busy || this.projection.watched;
  }

  /** The present, with every write that any server has acknowledged. Only verification may read a damaged campaign. */
  async read(credential: Credential, { evenIfDamaged = false } = {}): Promise<Reading> {
    await this.projection.refresh();
    const viewer = credential(this.projection.head);
    if (!evenIfDamaged) this.projection.checkUndamaged();
    return Reading.ofHead(this.projection, viewer);
  }

  submit(order: Order): Promise<Receipt> {
    return this.writePath.submit(order);
  }

  async close(): Promise<void> {
    await this.writePath.drained();
    this.projection.saveSnapshot();
  }
}
