import { ADMIN } from '@ledger/rulebook';
import { gather } from '@ledger/store';
import { entryRedactedBy } from '@ledger/witness';
import type { Aggregate, Dependencies } from '../aggregate/aggregate.js';
import type { Entry } from '../format/entry.js';
import { append, busy, retryOnConflict } from '../log/append.js';
import { entryAt } from '../log/spans.js';
import { Batch, type QueuedCommand, type CommandResult } from './batch.js';
import { FreshSeeds } from './fresh-seeds.js';

const MAX_WAITING = 5000;
const MAX_BATCH_SIZE = 256;

interface Waiting {
  readonly queued: QueuedCommand;
  resolve(result: CommandResult): void;
  reject(error: unknown): void;
}

/**
 * The only way into a campaign's stream: decide, append at the expected revision, fold, answer. Commands that arrive
 * together share one commit, and none is answered, even with a refusal, until what it was decided from is durable.
 */
export class WritePath {
  private readonly freshSeeds: FreshSeeds;
  private readonly waiting: Waiting[] = [];
  private working: Promise<void> | undefined;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly aggregate: Aggregate,
  ) {
    this.freshSeeds = new FreshSeeds(dependencies.store);
  }

  get busy(): boolean {
    return this.working !== undefined;
  }

  submit(queued: QueuedCommand): Promise<CommandResult> {
    if (this.waiting.length >= MAX_WAITING) return Promise.reject(busy());
    return new Promise((resolve, reject) => {
      this.waiting.push({ queued, resolve, reject });
      this.working ??= this.work();
    });
  }

  async drained(): Promise<void> {
    await this.working;
  }

  private async work(): Promise<void> {
    while (this.waiting.length > 0) {
      await gather(this.waiting);
      const queue = this.waiting.splice(0, MAX_BATCH_SIZE);
      try {
        while (queue.length > 0) await retryOnConflict(() => this.attempt(queue));
      } catch (error) {
        for (const waiting of queue) waiting.reject(error);
      }
    }
    this.working = undefined;
  }

  /** Answers and removes as many queued commands as fit one append. It answers none if another server has written meanwhile. */
  private async attempt(queue: Waiting[]): Promise<boolean> {
    const freshSeeds = await this.freshSeeds.now();
    // The damaged record may have been put back since.
    if (this.aggregate.damage) await this.aggregate.refresh();
    // Each command is checked for missing rules, since some need none.
    this.aggregate.checkReadable({ evenIfRulesMissing: true });
    const batch = new Batch(this.dependencies, this.aggregate, freshSeeds);
    const answers: (() => void)[] = [];
    for (const waiting of queue) {
      if (!batch.hasRoomFor(waiting.queued)) break;
      try {
        const result = await batch.add(waiting.queued);
        answers.push(() => waiting.resolve(result));
      } catch (error) {
        answers.push(() => waiting.reject(error));
      }
    }
    if (!(await this.commit(batch))) return false;
    queue.splice(0, answers.length);
    for (const answer of answers) answer();
    return true;
  }

  /** A redaction ends its batch. The server's own need no job, since they are made for one. */
  private async queueErasure(last: Entry | undefined): Promise<void> {
    const named = last && last.command.by !== ADMIN.id ? entryRedactedBy(last) : undefined;
    const { log, stream } = this.aggregate;
    const entry = named === undefined ? undefined : await entryAt(log, named);
    if (last && entry)
      await this.dependencies.redactionQueue.begin({
        stream,
        seq: last.seq,
        entry: entry.seq,
        hash: entry.hash,
      });
  }

  private async commit({ base, records, appended, freshSeeds }: Batch): Promise<boolean> {
    const { aggregate } = this;
    await this.queueErasure(appended.at(-1)?.entry);
    if (
      records.length > 0 &&
      (await append(this.dependencies.store, aggregate.log.stream, base.seq, records))
    ) {
      this.freshSeeds.appended(freshSeeds);
      // The entries are durable whatever happens now, and the next refresh takes in any that this could not.
      await aggregate.accept(appended).catch(() => undefined);
      return true;
    }
    await aggregate.refresh();
    if (aggregate.head.seq !== base.seq) return false;
    // The append was refused and no rival's entry has come, so the store may have lost the end of the stream.
    if (records.length > 0) await aggregate.log.checkStored(base.seq);
    return records.length === 0;
  }
}
