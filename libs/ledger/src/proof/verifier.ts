import { isRecord, type Rulebook } from '@ledger/rulebook';
import {
  BEGINNING,
  checkEntry,
  entryRedactedBy,
  type ExportedEntry,
  isErased,
  UNNAMED,
  Unsound,
  WORDS_APART_SINCE,
} from '@ledger/witness';
import type { Entry } from '../format/entry.js';
import { type Overflow, OverflowFailed } from './undoable-entries.js';
import { GamesCheck } from './games-check.js';
import type { Fault, Verification } from './report.js';
import { repeatsAName } from './repeated-names.js';
import { RulesCheck } from './rules-check.js';

/** An exported entry with no stub is an entry, less its private metadata. */
export function isWhole(entry: ExportedEntry): entry is ExportedEntry & Entry {
  return !('sealed' in entry.command);
}

/** Nothing proves that such an entry was a note, so its rules count as unchecked. */
const hasLostItsCommand = (entry: ExportedEntry) => isErased(entry) && entry.rules < WORDS_APART_SINCE;

/** Checks a ledger an entry at a time, up to its first fault. What it cannot check it counts, and does not judge. */
export class Verifier {
  fault: Fault | null = null;

  private position = BEGINNING;
  private readonly draws = { checked: 0, unchecked: 0, entered: 0 };
  private readonly reseeds: number[] = [];
  private readonly erased: number[] = [];
  /** The erased entries that no later one has named yet. */
  private readonly unnamed = new Set<number>();
  /** Given up at the first stub, newer rules version or missing game: from there on, the state is unknown. */
  private rules: RulesCheck | undefined;
  private readonly games: GamesCheck;
  private readonly counts = { entries: 0, unchecked: 0, sealed: 0 };

  constructor(
    private readonly rulebook: Rulebook,
    overflow: Overflow,
  ) {
    this.rules = new RulesCheck(rulebook, overflow);
    this.games = new GamesCheck(rulebook);
  }

  get report(): Verification {
    const { seq, hash } = this.position;
    const { entries, unchecked, sealed } = this.counts;
    const { draws, reseeds } = this;
    const missingRules = this.games.missing;
    return {
      sound: !this.fault,
      entries,
      head: { seq, hash },
      unchecked,
      sealed,
      draws,
      reseeds,
      ...(this.erased.length > 0 && { erased: this.erased }),
      ...(missingRules.length > 0 && { missingRules }),
      fault: this.fault,
    };
  }

  /** Gives the entry if it is sound, and otherwise records the fault. `json` is what it was read from, or that text's length. */
  async check(value: unknown, json: string | number): Promise<ExportedEntry | undefined> {
    try {
      if (typeof json === 'string' && repeatsAName(json, value))
        throw new Unsound('format', 'It gives one field twice, so two readers could see two values.');
      const { entry, position, draws, reseeded } = checkEntry(this.position, value);
      // A later release may have games of its own.
      const hasRules = entry.rules <= this.rulebook.version && this.games.note(entry);
      if (!isWhole(entry) || !hasRules) this.rules = undefined;
      if (isWhole(entry)) await this.rules?.check(entry, typeof json === 'string' ? json.length : json);
      this.position = position;
      this.draws.checked += draws.checked;
      this.draws.unchecked += draws.unchecked;
      this.draws.entered += draws.entered;
      if (reseeded) this.reseeds.push(entry.seq);
      this.noteErasure(entry);
      this.counts.entries++;
      if (!this.rules || hasLostItsCommand(entry)) this.counts.unchecked++;
      this.counts.sealed += entry.events.filter((event) => 'sealed' in event).length;
      return entry;
    } catch (error) {
      if (error instanceof OverflowFailed) throw error.cause;
      const { check, message } = Unsound.from(error);
      this.fault = { entry: this.guessNumber(value), check, detail: message };
      return undefined;
    }
  }

  /** Call it after the last entry. `isRedactedLater` is for a ledger that is known to go on beyond that. */
  finish(isRedactedLater: (entry: number) => boolean = () => false): void {
    const entry = [...this.unnamed].find((seq) => !isRedactedLater(seq));
    if (entry !== undefined) this.fault ??= { entry, check: 'chain', detail: UNNAMED };
  }

  private noteErasure(entry: ExportedEntry): void {
    this.unnamed.delete(entryRedactedBy(entry) ?? 0);
    if (!isErased(entry)) return;
    this.erased.push(entry.seq);
    this.unnamed.add(entry.seq);
  }

  /** A bad entry's own number may be what was changed, so count its events if it is in its right place. */
  private guessNumber(value: unknown): number {
    const { seq, hash } = this.position;
    if (!isRecord(value)) return seq + 1;
    const claimed = Number.isSafeInteger(value.seq) ? Number(value.seq) : seq + 1;
    if (value.previous !== hash || !Array.isArray(value.events)) return claimed;
    const last: unknown = value.events.at(-1);
    return isRecord(last) && last.seq === seq + value.events.length ? last.seq : claimed;
  }
}
