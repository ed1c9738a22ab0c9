import { type APIApplicationCommandBasicOption, ApplicationCommandOptionType } from '@discordjs/core';
import type { Answer } from '../answer.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Origin } from '../links/choose-link.js';
import type { LinksFile } from '../links/links-file.js';

/** What a slash command is handled with. */
export interface Request {
  /** The interaction's id. */
  readonly id: string;
  readonly origin: Origin;
  /** The options that were filled in, by name, with no space around them. */
  readonly options: Readonly<Partial<Record<string, string>>>;
  readonly ledger: Ledger;
  readonly links: LinksFile;
  /** Aborts when there is no more time to wait for the ledger. */
  readonly signal: AbortSignal;
}

export interface Suggestion {
  readonly name: string;
  readonly value: string;
}

export interface SlashCommand {
  readonly name: string;
  readonly description: string;
  readonly options: APIApplicationCommandBasicOption[];
  run(request: Request): Promise<Answer>;
  /** All that could go in an option with `autocomplete`. The caller narrows it to what has been typed. */
  suggest?(request: Request, option: string): Promise<Suggestion[]>;
}

export const textOption = (name: string, description: string) =>
  ({ type: ApplicationCommandOptionType.String, name, description }) as const;

const VISIBILITIES = {
  public: 'public: everyone',
  private: 'private: you and the GM',
  blind: 'blind: only the GM',
};

export const VISIBILITY_OPTION = {
  ...textOption('visibility', 'Who sees it'),
  choices: Object.entries(VISIBILITIES).map(([value, name]) => ({ name, value })),
};

/** Discord lets through nothing but an option's choices. */
export const visibilityIn = ({ options }: Request) =>
  options.visibility as keyof typeof VISIBILITIES | undefined;
