import { type APIInteraction, type InteractionsAPI, MessageFlags, RESTJSONErrorCodes } from '@discordjs/core';
import { DiscordAPIError } from '@discordjs/rest';
import type { Answer } from '../answer.js';

/** Turns a line of plain text into Markdown that shows it as it is, in pieces of at most `max` characters. */
export type Escape = (line: string, max: number) => string[];

export interface ReplyDependencies {
  readonly api: InteractionsAPI;
  /** It never repeats a request that may have been carried out. Each repeat of a follow-up would be a new message. */
  readonly apiWithoutRetries: InteractionsAPI;
  readonly escape: Escape;
}

const MAX_MESSAGE_LENGTH = 2000;
const NO_PINGS = { allowed_mentions: { parse: [] } };
const WAITING = 'The ledger is slow to answer. I am still trying, so do not send this again.';
const NOT_POSTED = 'That is done, but Discord may not have shown all of my answer. Do not send it again.';

const hasCode = (error: unknown, code: RESTJSONErrorCodes) =>
  error instanceof DiscordAPIError && error.code === code;

/** As few messages as will hold some lines. */
function pack(lines: readonly string[]): string[] {
  return lines.reduce<string[]>((messages, line) => {
    const joined = [...messages.slice(-1), line].join('\n');
    return joined.length <= MAX_MESSAGE_LENGTH ? [...messages.slice(0, -1), joined] : [...messages, line];
  }, []);
}

/**
 * The messages that answer one slash command. Whether the first is ephemeral, which means that only its sender sees it,
 * cannot be changed later. So one that is deferred always is, and the channel gets a second if the ledger says that it may.
 * The first is never deleted, since Discord shows the others as replies to it.
 */
export class Reply {
  private isDeferred = false;
  private noticeSent: Promise<unknown> | undefined;

  constructor(
    private readonly dependencies: ReplyDependencies,
    private readonly interaction: APIInteraction,
  ) {}

  /** Tells Discord that an answer is coming, and says whether the sender still waits for one. */
  async defer(): Promise<boolean> {
    const { api } = this.dependencies;
    const { id, token, application_id } = this.interaction;
    this.isDeferred = true;
    try {
      await api.defer(id, token, { flags: MessageFlags.Ephemeral });
      return true;
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.UnknownInteraction)) return false;
      if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
    }
    // An earlier try, or an earlier run of the bot, has deferred or answered it.
    const original = await api.getOriginalReply(application_id, token).catch((error: unknown) => {
      if (!hasCode(error, RESTJSONErrorCodes.UnknownMessage)) throw error;
    });
    return ((original?.flags ?? 0) & MessageFlags.Loading) !== 0 || original?.content === WAITING;
  }

  /** The answer matters more than this notice, so its failure is passed over. */
  sayWaiting(): void {
    this.noticeSent = this.edit(WAITING).catch(() => undefined);
  }

  async send({ lines, isPublic = false }: Answer): Promise<void> {
    const [first = 'Done.', ...rest] = pack(
      lines.flatMap((line) => this.dependencies.escape(line, MAX_MESSAGE_LENGTH)),
    );
    const flags = isPublic ? undefined : MessageFlags.Ephemeral;
    await this.noticeSent;
    // Until a deferred message is edited, Discord would put a follow-up in its place.
    await (this.isDeferred ? this.edit(first) : this.reply(first, flags));
    try {
      for (const content of this.isDeferred && isPublic ? [first, ...rest] : rest)
        await this.followUp(content, flags);
    } catch (error) {
      await this.followUp(NOT_POSTED, MessageFlags.Ephemeral);
      throw error;
    }
  }

  private async reply(content: string, flags: MessageFlags | undefined): Promise<void> {
    const { id, token } = this.interaction;
    await this.dependencies.api.reply(id, token, { content, flags, ...NO_PINGS }).catch((error: unknown) => {
      // Discord took an earlier try, whose answer was lost.
      if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
    });
  }

  private edit(content: string): Promise<unknown> {
    const { token, application_id } = this.interaction;
    return this.dependencies.api.editReply(application_id, token, { content, ...NO_PINGS });
  }

  private followUp(content: string, flags: MessageFlags | undefined): Promise<unknown> {
    const { token, application_id } = this.interaction;
    return this.dependencies.apiWithoutRetries.followUp(application_id, token, {
      content,
      flags,
      ...NO_PINGS,
    });
  }
}
