import type { RecordedEvent } from '@ledger/rulebook';

export interface DemoTable {
  /** Sends a command as a member (`gm` or a player's id), and gives all its events. A refusal stops the demo. */
  send(by: string, command: string, input?: object): Promise<readonly RecordedEvent[]>;
}

/** An example campaign, whose script is sent through the ordinary write path. */
export interface DemoCampaign {
  readonly id: string;
  readonly name: string;
  readonly rulesets: readonly string[];
  readonly settings?: object;
  readonly players: readonly { readonly id: string; readonly name: string }[];
  play(table: DemoTable): Promise<void>;
}

/** The id of the member who plays a character in a demo. */
export const playerOf = (character: string): string => `${character.toLowerCase()}-player`;

export const playersOf = (...characters: string[]): DemoCampaign['players'] =>
  characters.map((name) => ({ id: playerOf(name), name: `${name}'s player` }));

/** Sends the commands of one game, or with no game those of every campaign. Players play the characters in `played`. */
export function senders(table: DemoTable, played: readonly string[], game?: string) {
  const send = (by: string, command: string, input?: object) =>
    table.send(by, game ? `${game}.${command}` : command, input);
  return {
    gm: (command: string, input?: object) => send('gm', command, input),
    /** Sends a command for a character, as whoever plays them. */
    act: (character: string, command: string, input?: object) =>
      send(played.includes(character) ? playerOf(character) : 'gm', command, { character, ...input }),
  };
}
