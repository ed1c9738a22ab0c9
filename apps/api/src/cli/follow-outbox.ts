import { type CampaignClient, LedgerProblem, type LogImportOptions, NotALedger } from '@ledger/client';
import type { LogImport } from '../imports/imports.shapes.js';
import type { StoredMessage } from './foundry-leveldb.js';

/** Well below the limit on a log. */
const UPLOAD_CHARACTERS = 64 * 1024 ** 2;

/** Whether the trouble is with what was sent, so that a part of it may get through. */
const blamesUpload = (error: unknown): error is Error =>
  error instanceof LedgerProblem
    ? error.status === 413 || ['invalid-file', 'unknown-format'].includes(error.code)
    : error instanceof NotALedger && error.proxyStatus === 413;

export interface Reporter {
  imported(answer: LogImport): void;
  skipped(message: string, why: string): void;
}

/**
 * The messages that the ledger has yet to answer for. Nothing is kept on disk: the ledger knows which rolls it has, so a
 * message can be sent any number of times.
 */
export class Outbox {
  readonly messages = new Map<string, string>();
  /** Whether the whole log has been sent once. */
  hasStarted = false;

  constructor(
    private readonly campaign: CampaignClient,
    private readonly speakers: LogImportOptions['speakers'],
    private readonly reporter: Reporter,
  ) {}

  /** The first call sends even an empty log, so that a wrong key or speaker is found before the game. */
  async send(signal: AbortSignal): Promise<void> {
    await this.upload([...this.messages], signal);
    this.hasStarted = true;
  }

  /** Halves an upload that is too large or cannot be read, so that one bad message holds up no other. */
  private async upload(messages: readonly StoredMessage[], signal: AbortSignal): Promise<void> {
    const size = messages.reduce((sum, [, json]) => sum + json.length, 0);
    if (size > UPLOAD_CHARACTERS && messages.length > 1) return this.uploadInHalves(messages, signal);
    const file = new Blob(['[', messages.map(([, json]) => json).join(',\n'), ']']);
    const follow = this.hasStarted ? 'changes' : 'start';
    try {
      this.reporter.imported(
        await this.campaign.importLog(file, { follow, speakers: this.speakers, signal }),
      );
    } catch (error) {
      const [first, second] = messages;
      if (!blamesUpload(error) || !first) throw error;
      if (second) return this.uploadInHalves(messages, signal);
      this.reporter.skipped(first[0], error.message);
    }
    for (const [id] of messages) this.messages.delete(id);
  }

  private async uploadInHalves(messages: readonly StoredMessage[], signal: AbortSignal): Promise<void> {
    const half = Math.ceil(messages.length / 2);
    await this.upload(messages.slice(0, half), signal);
    await this.upload(messages.slice(half), signal);
  }
}
