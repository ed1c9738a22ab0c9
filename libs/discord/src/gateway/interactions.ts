import { type APIInteraction, InteractionType } from '@discordjs/core';
import type { Answer } from '../answer.js';
import { SLASH_COMMANDS } from '../commands/index.js';
import type { Request, SlashCommand } from '../commands/slash-command.js';
import { describeFailure } from '../ledger/failures.js';
import { answerInTime, DEADLINE_MS } from './answer-in-time.js';
import { type CommandInteraction, readInteraction } from './read-interaction.js';
import { Reply, type ReplyDependencies } from './reply.js';
import { suggest } from './suggestions.js';

/** Suggestions cannot be deferred, and Discord must have them within three seconds. */
const SUGGESTING_MS = 2000;
const STOPPING_MS = 5000;

export interface Dependencies extends Pick<Request, 'ledger' | 'links'>, ReplyDependencies {
  readonly patienceMs: number;
  readonly warn: (what: string, error: unknown) => void;
}

/** Answers each interaction: a slash command, or a request for suggestions while one is typed. */
export class Interactions {
  /** By id, so that one which arrives again is left alone. Each stays until it is too old to be taken for fresh. */
  private readonly underWay = new Map<string, { done: Promise<void>; timeout: AbortController }>();

  constructor(private readonly dependencies: Dependencies) {}

  take(interaction: APIInteraction): void {
    const { id, type } = interaction;
    if (
      type !== InteractionType.ApplicationCommand &&
      type !== InteractionType.ApplicationCommandAutocomplete
    )
      return;
    const command = SLASH_COMMANDS.find(({ name }) => name === interaction.data.name);
    if (!command || this.underWay.has(id)) return;

    const { patienceMs, warn } = this.dependencies;
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(),
      type === InteractionType.ApplicationCommand ? patienceMs : SUGGESTING_MS,
    );
    const done = this.handle(command, interaction as CommandInteraction, timeout.signal)
      .catch((error: unknown) => warn(`Could not answer /${command.name}`, error))
      .finally(() => {
        clearTimeout(timer);
        setTimeout(() => this.underWay.delete(id), DEADLINE_MS).unref();
      });
    this.underWay.set(id, { done, timeout });
  }

  /** Gives the ledger a little longer, and then tells those who still wait what is known. */
  async finish(): Promise<void> {
    const left = [...this.underWay.values()];
    const timer = setTimeout(() => left.forEach(({ timeout }) => timeout.abort()), STOPPING_MS);
    await Promise.all(left.map(({ done }) => done));
    clearTimeout(timer);
  }

  private async handle(
    command: SlashCommand,
    interaction: CommandInteraction,
    signal: AbortSignal,
  ): Promise<void> {
    const { api, ledger, links } = this.dependencies;
    const request = { ...readInteraction(interaction), ledger, links, signal };
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const focused = interaction.data.options.find((option) => 'focused' in option && option.focused);
      const choices = await suggest(command, request, focused?.name ?? '');
      await api.createAutocompleteResponse(interaction.id, interaction.token, { choices });
      return;
    }
    const reply = new Reply(this.dependencies, interaction);
    await answerInTime(interaction.id, reply, () => this.run(command, request));
  }

  private async run(command: SlashCommand, request: Request): Promise<Answer> {
    try {
      return await command.run(request);
    } catch (error) {
      const known = describeFailure(error, request.signal);
      if (known === undefined) this.dependencies.warn(`/${command.name} failed`, error);
      return {
        lines: [
          known ?? 'Something went wrong in the bot. Whoever runs it can read the cause in its output.',
        ],
      };
    }
  }
}
