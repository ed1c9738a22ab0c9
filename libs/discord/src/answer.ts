/** What the bot has to say to one slash command. Its lines are plain text, which is escaped as it is posted. */
export interface Answer {
  readonly lines: readonly string[];
  /** Whether the channel gets it. Otherwise only the sender does. */
  readonly isPublic?: boolean;
}

/** The bot's own refusal of a slash command. Only the sender reads it. */
export class Refusal extends Error {}

export function refuse(message: string): never {
  throw new Refusal(message);
}
