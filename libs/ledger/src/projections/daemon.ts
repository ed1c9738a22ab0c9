import { setTimeout as sleep } from 'node:timers/promises';
import type { Projection } from './projection.js';
import type { ProjectionRunner } from './runner.js';

/** A read can handle this many events in a few milliseconds. So a small campaign needs no file until someone searches it. */
const TOLERATED_LAG = 256;

/** Waiting makes the batches large, so that busy campaigns pay for few commits. */
const DELAY_MS = 1000;

/** Follows the open campaigns in the background, one at a time, so that reads seldom have to wait for a projection. */
export class ProjectionDaemon {
  private readonly reached = new WeakMap<ProjectionRunner, number>();
  private readonly behind = new Set<ProjectionRunner>();
  private working: Promise<void> | undefined;

  constructor(
    private readonly projections: readonly Projection[],
    private readonly closing: AbortSignal,
  ) {}

  /** How many campaigns it has yet to catch up with. */
  get campaignsBehind(): number {
    return this.behind.size;
  }

  /** Says that a campaign has been opened, or that its head has moved. */
  notify(runner: ProjectionRunner): void {
    if (this.projections.length === 0) return;
    if (runner.campaign.head.seq - (this.reached.get(runner) ?? 0) < TOLERATED_LAG) return;
    this.behind.add(runner);
    // Only closing makes it reject.
    this.working ??= this.work().catch(() => undefined);
  }

  /** Resolves once it has stopped, after `closing` has aborted. */
  async stopped(): Promise<void> {
    await this.working;
  }

  private async work(): Promise<void> {
    while (this.behind.size > 0) {
      await sleep(DELAY_MS, undefined, { signal: this.closing, ref: false });
      for (const runner of [...this.behind]) {
        const { seq } = runner.campaign.head;
        // The next read meets the same failure, and reports it.
        await this.catchUp(runner, seq).catch(() => undefined);
        this.reached.set(runner, seq);
        this.behind.delete(runner);
        this.notify(runner);
      }
    }
    this.working = undefined;
  }

  private async catchUp(runner: ProjectionRunner, position: number): Promise<void> {
    // If another server has deleted the campaign, this finds out before any file is made for it.
    await runner.campaign.refresh();
    for (let reached = 0; reached < position && !this.closing.aborted;)
      reached = await runner.advance(this.projections, position);
  }
}
