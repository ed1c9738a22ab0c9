import { type CampaignClient, LedgerProblem, type LogImportOptions, NotALedger } from '@ledger/client';
import type { LogImport } from '../imports/imports.shapes.js';
import type { Follow } from '../imports/log-following.js';

/** Well below the limit on a log. */
const UPLOAD_BYTES = 64 * 1024 ** 2;

/** A message's id and JSON. As bytes, a long log takes less room than as strings. */
type Waiting = readonly [id: string, json: Uint8Array<ArrayBuffer>];

const COMMA = Buffer.from(',\n');

/** Whether the trouble is with what was sent, so that a part of it may get through. */
const blamesUpload = (error: unknown): error is Error =>
  error instanceof LedgerProblem
    ? error.status === 400 || error.status === 413
    : error instanceof NotALedger && error.proxyStatus === 413;

export interface Reporter {
  imported(answer: LogImport, follow: Follow): void;
  skipped(message: string, why: string): void;
}

/**
 * The messages that the ledger has yet to answer for. Nothing is kept on disk: the ledger knows which rolls it has, so a
 * message can be sent any number of times.
 */
export class Outbox {
  readonly messages = new Map<string, Waiting[1]>();
  /** Whether the whole log has been sent once. */
  hasStarted = false;

  constructor(
    private readonly campaign: CampaignClient,
    private readonly speakers: LogImportOptions['speakers'],
    private readonly reporter: Reporter,
  ) {}

  /** It begins with an empty log, so that a wrong key or speaker is found before the game, and no message is blamed for it. */
  async send(signal: AbortSignal): Promise<void> {
    if (!this.hasStarted) await this.post([], signal);
    await this.upload([...this.messages], signal);
    this.hasStarted = true;
  }

  private get follow(): Follow {
    return this.hasStarted ? 'changes' : 'start';
  }

  private post(messages: readonly Waiting[], signal: AbortSignal): Promise<LogImport> {
    const items = messages.flatMap(([, json], index) => (index > 0 ? [COMMA, json] : [json]));
    const file = Buffer.concat([Buffer.from('['), ...items, Buffer.from(']')]);
    return this.campaign.importLog(file, { follow: this.follow, speakers: this.speakers, signal });
  }

  /** Halves an upload that is too large or is refused, so that one bad message holds up no other. */
  private async upload(messages: readonly Waiting[], signal: AbortSignal): Promise<void> {
    const size = messages.reduce((sum, [, json]) => sum + json.length, 0);
    if (size > UPLOAD_BYTES && messages.length > 1) return this.uploadInHalves(messages, signal);
    try {
      this.reporter.imported(await this.post(messages, signal), this.follow);
    } catch (error) {
      const [first, second] = messages;
      if (!blamesUpload(error) || !first) throw error;
      if (second) return this.uploadInHalves(messages, signal);
      this.reporter.skipped(first[0], error.message);
    }
    for (const [id] of messages) this.messages.delete(id);
  }

  private async uploadInHalves(messages: readonly Waiting[], signal: AbortSignal): Promise<void> {
    const half = Math.ceil(messages.length / 2);
    await this.upload(messages.slice(0, half), signal);
    await this.upload(messages.slice(half), signal);
  }
}
