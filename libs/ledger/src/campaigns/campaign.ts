import { campaign, lookup, type Member, type Viewer } from '@ledger/rulebook';
import { noteRequest } from '../concurrency/event-loop.js';
import { follow, type Followed } from '../reading/follow.js';
import { Reader } from '../reading/reader.js';
import type { QueuedCommand, CommandResult } from '../writing/batch.js';
import { WritePath } from '../writing/write-path.js';
import type { Credential } from '../aggregate/head.js';
import { Aggregate, type Dependencies, type Tolerance } from '../aggregate/aggregate.js';
import { type Idempotency, issueKey, recoverKey } from './keys.js';

export interface KeyResult extends CommandResult {
  readonly member: Member;
  readonly key: string;
}

export interface ReadOptions extends Tolerance {
  /** Stops the reader's long reads. */
  readonly signal?: AbortSignal | undefined;
}

/** A campaign that is open on this server. */
export class Campaign {
  private readonly writePath: WritePath;

  private constructor(
    dependencies: Dependencies,
    readonly aggregate: Aggregate,
  ) {
    aggregate.isFollowed = true;
    this.writePath = new WritePath(dependencies, aggregate);
  }

  static async open(
    dependencies: Dependencies,
    stream: string,
    { creating = false } = {},
  ): Promise<Campaign> {
    return new Campaign(dependencies, await Aggregate.open(dependencies, stream, creating));
  }

  get stream(): string {
    return this.aggregate.stream;
  }

  get inUse(): boolean {
    return this.writePath.busy || this.aggregate.hasSubscribers;
  }

  /** For a fork, the id of the campaign that was created or imported, and from which it descends. */
  get forkOrigin(): string | undefined {
    const { forkedAt, origin } = this.aggregate.timeline.history;
    return forkedAt > 0 ? origin : undefined;
  }

  /** This server's head, which may be behind another's. It is for a caller who has just read or written. */
  readAs(viewer: Viewer): Reader {
    return Reader.ofHead(this.aggregate, viewer);
  }

  /** The present, with every write that any server has acknowledged. */
  async read(credential: Credential, { signal, ...tolerance }: ReadOptions = {}): Promise<Reader> {
    noteRequest();
    await this.aggregate.refresh();
    const viewer = credential(this.aggregate.head);
    this.aggregate.checkReadable(tolerance);
    return Reader.ofHead(this.aggregate, viewer, signal);
  }

  submit(queued: QueuedCommand): Promise<CommandResult> {
    noteRequest();
    return this.writePath.submit(queued);
  }

  /** Submits a command that gives a member a key: one that adds them, or one that replaces their key. */
  async submitForKey(
    queued: Omit<QueuedCommand, 'key' | 'idempotencyKey'>,
    idempotency?: Idempotency,
  ): Promise<KeyResult> {
    const { id } = campaign.of(this.aggregate.head.state);
    const issued = issueKey(id, idempotency);
    const result = await this.submit({ ...queued, key: issued.stored, idempotencyKey: idempotency?.key });
    const stored = result.entry.private?.key;
    const member = lookup(campaign.of(this.aggregate.head.state).members, stored?.member ?? '');
    if (!member) throw new Error(`${queued.command.name} gave no member a key.`);
    return {
      ...result,
      member,
      key: idempotency && result.replayed ? recoverKey(id, stored, idempotency) : issued.key,
    };
  }

  /** Who a key belongs to. This server's head may not know it yet, if another server issued it a moment ago. */
  async identify(credential: Credential): Promise<Viewer> {
    try {
      return credential(this.aggregate.head);
    } catch {
      await this.aggregate.refresh();
    }
    try {
      return credential(this.aggregate.head);
    } catch (error) {
      this.aggregate.checkReadable({ evenIfRulesMissing: true });
      throw error;
    }
  }

  /** Every entry after a position, in order, and then each new one, until the signal aborts. */
  follow(credential: Credential, after: number, signal: AbortSignal): AsyncGenerator<Followed, void> {
    return follow(this.aggregate, credential, after, signal);
  }

  async close(): Promise<void> {
    await this.writePath.drained();
    this.aggregate.saveSnapshot();
  }
}
