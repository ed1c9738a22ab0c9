import { type APIInteraction, type InteractionsAPI, MessageFlags, RESTJSONErrorCodes } from '@discordjs/core';
import { DiscordAPIError } from '@discordjs/rest';
import type { Answer } from '../answer.js';

/** Turns a line of plain text into Markdown that shows it as it is, in pieces of at most `max` characters. */
export type Escape = (line: string, max: number) => string[];

const MAX_MESSAGE_LENGTH = 2000;
const NO_PINGS = { allowed_mentions: { parse: [] } };
const WAITING = 'The ledger is slow to answer. I am still trying, so do not send this again.';

/** As few messages as will hold some lines. */
function pack(lines: readonly string[]): string[] {
  return lines.reduce<string[]>((messages, line) => {
    const joined = [...messages.slice(-1), line].join('\n');
    return joined.length <= MAX_MESSAGE_LENGTH ? [...messages.slice(0, -1), joined] : [...messages, line];
  }, []);
}

/**
 * The messages that answer one slash command. Whether the first is ephemeral, which means that only its sender sees it,
 * cannot be changed later. So it always is, and the channel gets a second once the ledger has said that it may.
 */
export class Reply {
  private noticeSent: Promise<unknown> | undefined;

  constructor(
    private readonly api: InteractionsAPI,
    private readonly interaction: APIInteraction,
    private readonly escape: Escape,
  ) {}

  /**
   * Tells Discord that an answer is coming, and says whether the command should be carried out. It should not if it came
   * too late, as after a reconnection: Discord has told its sender that it failed, and they will have sent it again.
   */
  async defer(): Promise<boolean> {
    const { id, token, application_id } = this.interaction;
    try {
      await this.api.defer(id, token, { flags: MessageFlags.Ephemeral });
      return true;
    } catch (error) {
      if (!(error instanceof DiscordAPIError)) throw error;
      if (error.code === RESTJSONErrorCodes.UnknownInteraction) return false;
      if (error.code !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    }
    // An earlier try, or an earlier run of the bot, has deferred it. Its sender may still be waiting.
    const original = await this.api.getOriginalReply(application_id, token).catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.code === RESTJSONErrorCodes.UnknownMessage)
        return undefined;
      throw error;
    });
    return ((original?.flags ?? 0) & MessageFlags.Loading) !== 0 || original?.content === WAITING;
  }

  /** The answer matters more than this notice, so its failure is passed over. */
  sayWaiting(): void {
    this.noticeSent = this.edit(WAITING).catch(() => undefined);
  }

  async send({ lines, isPublic }: Answer): Promise<void> {
    const { token, application_id } = this.interaction;
    const messages = pack(lines.flatMap((line) => this.escape(line, MAX_MESSAGE_LENGTH)));
    await this.noticeSent;
    // Until the first message is edited, Discord would put a follow-up in its place.
    await this.edit(messages[0] ?? 'Done.');
    const flags = isPublic ? undefined : MessageFlags.Ephemeral;
    for (const content of messages.slice(isPublic ? 0 : 1))
      await this.api.followUp(application_id, token, { content, flags, ...NO_PINGS });
    if (isPublic) await this.api.deleteReply(application_id, token);
  }

  private edit(content: string): Promise<unknown> {
    const { token, application_id } = this.interaction;
    return this.api.editReply(application_id, token, { content, ...NO_PINGS });
  }
}
