import { setTimeout as sleep } from 'node:timers/promises';
import { Ledger } from '@ledger/ledger';
import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../config/config.module.js';

/** How soon a server clears its cache of a campaign that another has deleted. */
const CATCH_UP_MS = 2000;
/** An erasure that is still pending after this long has lost its server, or has failed. */
const TAKE_OVER_MS = 60_000;
const SWEEP_MS = 24 * 60 * 60_000;

/** Erases deleted campaigns and redacted words in the background: after a crash or a failure, and after another server has. */
@Injectable()
export class ErasureService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private pendingBefore: readonly string[] = [];
  /** Undefined until the first look, at which every job is overdue. */
  private redactionsBefore: readonly number[] | undefined;

  constructor(
    private readonly ledger: Ledger,
    @Inject(LOGGER) private readonly log: Logger,
  ) {}

  onApplicationBootstrap(): void {
    const { eraser, redactor } = this.ledger;
    this.pendingBefore = eraser.pending;
    void this.repeat(CATCH_UP_MS, 'cannot check for deleted campaigns', () => eraser.catchUp());
    void this.repeat(TAKE_OVER_MS, 'cannot finish erasing a deleted campaign', () => this.finishOverdue());
    void this.repeat(CATCH_UP_MS, 'cannot check for redactions', () => redactor.catchUp());
    void this.repeat(TAKE_OVER_MS, 'cannot finish erasing redacted words', () => this.finishRedactions());
    void this.repeat(SWEEP_MS, 'cannot sweep up half-made campaigns', () =>
      this.ledger.sweep((ms) => this.wait(ms)),
    );
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private async finishOverdue(): Promise<void> {
    const { eraser } = this.ledger;
    const isOverdue = eraser.pending.some((stream) => this.pendingBefore.includes(stream));
    this.pendingBefore = eraser.pending;
    if (isOverdue) await eraser.finish();
  }

  private async finishRedactions(): Promise<void> {
    const { redactor } = this.ledger;
    const before = this.redactionsBefore;
    this.redactionsBefore = redactor.pending;
    if (!before || redactor.pending.some((job) => before.includes(job))) await redactor.finish();
  }

  /** Runs a job now, and again after each pause until the server stops. A run of failures is logged once. */
  private async repeat(pauseMs: number, warning: string, job: () => Promise<void>): Promise<void> {
    for (let isFailing = false; !this.isStopping(); await this.wait(pauseMs).catch(() => undefined)) {
      try {
        await job();
        isFailing = false;
      } catch (error) {
        if (!isFailing && !this.isStopping()) this.log.warn({ err: error }, warning);
        isFailing = true;
      }
    }
  }

  private isStopping(): boolean {
    return this.stopping.signal.aborted;
  }

  private wait(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.stopping.signal, ref: false });
  }
}
