import { gameOf, isLacking, type MissingRules, type RecordedEvent, type Rulebook } from '@ledger/rulebook';
import type { ExportedEntry } from '@ledger/witness';

/** Finds the outside games that a ledger was played with and a rulebook lacks. It needs no state, so stubs do not stop it. */
export class GamesCheck {
  private readonly played = new Map<string, MissingRules>();
  private readonly lacking = new Set<string>();

  constructor(private readonly rulebook: Rulebook) {}

  get missing(): MissingRules[] {
    return [...this.lacking].sort().flatMap((game) => this.played.get(game) ?? []);
  }

  /** Says whether the rulebook has all that the ledger has needed so far. */
  note({ command, events }: ExportedEntry): boolean {
    if ('name' in command && !this.rulebook.commands.has(command.name)) this.lack(gameOf(command.name));
    for (const event of events) if ('type' in event) this.noteEvent(event);
    return this.lacking.size === 0;
  }

  private noteEvent(event: RecordedEvent): void {
    if (!this.rulebook.events.has(event.type)) this.lack(gameOf(event.type));
    for (const needed of this.rulebook.outside.takenUpBy(event)) {
      if (needed.version > (this.played.get(needed.game)?.version ?? 0)) this.played.set(needed.game, needed);
      if (isLacking(needed)) this.lack(needed.game);
    }
  }

  private lack(game: string): void {
    if (this.played.has(game)) this.lacking.add(game);
  }
}
