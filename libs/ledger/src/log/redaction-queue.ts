import { type EventStore, type NewRecord, newRecord } from '@ledger/store';
import { tryParseJson } from '@ledger/witness';
import { z } from 'zod';
import { Lock } from '../concurrency/lock.js';
import { append, retryOnConflict } from './append.js';
import { recordsFrom } from './streams.js';

const STREAM = 'redactions';
const [BEGUN, ERASED] = ['redaction.begun', 'redaction.erased'];

/** A redaction's own entry, in some campaign. */
const Place = z.object({ stream: z.string(), seq: z.int() });
export type Place = z.infer<typeof Place>;

/** The entry to erase, wherever it has this hash, if the redaction has been appended at its place. */
const Job = Place.extend({ entry: z.int(), hash: z.string() });
export type Job = z.infer<typeof Job>;

/**
 * Where words have been erased. If that ends a job, `job` is the revision that began it. One that ends with no `places`
 * was for a redaction that was never appended.
 */
const JobOutcome = z.object({ job: z.int().optional(), places: z.array(Place) });
export type JobOutcome = z.infer<typeof JobOutcome>;

/** The stream that says which words are still to be erased, so that any server can finish what another began. */
export class RedactionQueue {
  /** By the revision that began each. Like the two below, it is as of the last refresh. */
  readonly pending = new Map<number, Job>();
  readonly done: Job[] = [];
  /** The redactions whose words the store no longer has. */
  readonly places: Place[] = [];

  private readonly lock = new Lock();
  private next = 0;

  constructor(private readonly store: EventStore) {}

  refresh(): Promise<void> {
    return this.lock.run(() => this.catchUp());
  }

  /** Call it before the redaction is appended, so that no crash can leave the words behind. */
  begin(job: Job): Promise<void> {
    return this.write(() => [newRecord(BEGUN, job)]);
  }

  report(outcome: JobOutcome): Promise<void> {
    return this.write(() => [newRecord(ERASED, outcome)]);
  }

  /** Records a job of another copy of the store, whose words are gone here too. It counts as done even with no places. */
  addDone(job: Job, places: readonly Place[]): Promise<void> {
    const ended = places.length > 0 ? places : [{ stream: job.stream, seq: 0 }];
    return this.write(() => [newRecord(BEGUN, job), newRecord(ERASED, { job: this.next, places: ended })]);
  }

  has({ stream, seq }: Place): boolean {
    return this.places.some((place) => place.stream === stream && place.seq === seq);
  }

  private write(records: () => NewRecord[]): Promise<void> {
    return this.lock.run(() =>
      retryOnConflict(async () => {
        await this.catchUp();
        return append(this.store, STREAM, this.next, records());
      }),
    );
  }

  private async catchUp(): Promise<void> {
    for await (const records of recordsFrom(this.store, STREAM, this.next))
      for (const { revision, data } of records) this.apply(revision, tryParseJson(data));
  }

  /** A damaged record is passed over, so that it holds up no other job. */
  private apply(revision: number, data: unknown): void {
    this.next = revision + 1;
    if (z.validate(Job, data)) this.pending.set(revision, data);
    else if (z.validate(JobOutcome, data)) {
      const job = this.pending.get(data.job ?? -1);
      this.pending.delete(data.job ?? -1);
      if (job && data.places.length > 0) this.done.push(job);
      this.places.push(...data.places);
    }
  }
}
