import {
  ADMIN,
  adoptRules,
  campaign,
  CONFIGURE,
  gamesNamedBy,
  type CommandDescription,
  correct,
  type CorrectInput,
  type Input,
  isOutside,
  isRecord,
  isServersOwn,
  type Outcome,
  type WithGame,
  type RecordedEvent,
  redact,
  redactableWords,
  type RedactInput,
  Refusal,
  SEED_KINDS,
  type SeedKind,
  spendSeeds,
  type Viewer,
} from '@ledger/rulebook';
import { appendSize, MAX_APPEND_BYTES, type NewRecord } from '@ledger/store';
import { drawnByServer, isDraw } from '@ledger/witness';
import { type Credential, type Head, headAfter } from '../aggregate/head.js';
import type { Appended, Aggregate, Dependencies } from '../aggregate/aggregate.js';
import { isLarge, nextTurn } from '../concurrency/event-loop.js';
import type { Entry, PrivateMetadata, StoredKey } from '../format/entry.js';
import { holdsWords, withoutWords } from '../format/erasure.js';
import { ENTRY_LIMITS, toRecords, sizeOf } from '../format/records.js';
import { entryAt } from '../log/spans.js';
import { ViewerFilter } from '../secrecy/viewer-filter.js';
import { withIdsInCorrection } from '../undo/correct.js';
import { decideHistoryCommand } from '../undo/history-commands.js';
import { decideRedaction, entryToRedact } from '../undo/redact.js';
import { isDecidedByRules } from '../undo/undoable.js';
import { fingerprint, type Fingerprint, idempotencyKeyReused, isRepeatOf } from '../aggregate/idempotency.js';
import { buildEntry, type Decided, seedsUsedBy } from './build-entry.js';

/** A command on its way in. Its input has been validated. */
export interface QueuedCommand {
  readonly command: WithGame<CommandDescription>;
  readonly input: object;
  readonly credential: Credential;
  readonly idempotencyKey?: string | undefined;
  /** For the input's `entropy`, if it has none. It is no part of what an idempotency key is matched with. */
  readonly entropy?: string | undefined;
  /** Refuse unless this is the head. */
  readonly expect?: number | undefined;
  /** A key to store with the entry, for this member or else the one that the entry's last event names. */
  readonly key?: (StoredKey & { readonly member?: string }) | undefined;
  /** What to store, in private, with an entry that adds a webhook. */
  readonly webhook?: PrivateMetadata['webhook'];
  /** For the server's own erasing and restoring, which no outside game has a say in, and which must not wait for one. */
  readonly evenIfRulesMissing?: boolean;
}

export interface CommandResult {
  readonly entry: Entry;
  readonly sender: Viewer;
  /** The idempotency key had made this entry already. */
  readonly replayed: boolean;
}

/** Room for the entries that may go before a command, to spend seeds and to adopt rules. */
const PRELUDE_BYTES = 40 * 1024;

/** Commands decided one after another, to be appended together. Nobody learns of any of it until that has succeeded. */
export class Batch {
  readonly base: Head;
  readonly appended: Appended[] = [];
  readonly records: NewRecord[] = [];
  /** The kinds of seed that nobody has seen, once this batch is appended. */
  readonly freshSeeds: Set<SeedKind>;

  private head: Head;
  private bytes = 0;
  private full = false;
  private readonly byKey = new Map<string, Entry>();

  constructor(
    private readonly dependencies: Dependencies,
    private readonly aggregate: Aggregate,
    freshSeeds: ReadonlySet<SeedKind>,
  ) {
    this.freshSeeds = new Set(freshSeeds);
    this.base = this.head = aggregate.head;
  }

  /** Undo, redo, correction and disclosure read committed history, so each has a batch to itself. */
  hasRoomFor({ command }: QueuedCommand): boolean {
    if (this.full || this.bytes + PRELUDE_BYTES + ENTRY_LIMITS.bytes > MAX_APPEND_BYTES) return false;
    return isDecidedByRules(command) || this.appended.length === 0;
  }

  async add(queued: QueuedCommand): Promise<CommandResult> {
    const { command, entropy, idempotencyKey, evenIfRulesMissing } = queued;
    this.aggregate.checkReadable({ evenIfRulesMissing });
    const typed =
      entropy === undefined || 'entropy' in queued.input ? queued.input : { ...queued.input, entropy };
    const sender = queued.credential(this.head);
    const { state, seq } = this.head;
    const { timeline } = this.aggregate;
    const input =
      command.name === correct.name
        ? await withIdsInCorrection(
            typed as Input<CorrectInput>,
            timeline,
            new ViewerFilter(timeline, this.head, sender),
          )
        : timeline.rulebook.withIds(command, typed, { state, sender, seq: seq + 1 });
    // Only now has a correction's input been checked. Before, it might nest too deeply to be hashed.
    const idempotency =
      idempotencyKey === undefined
        ? undefined
        : fingerprint(
            command.internal ? `${sender.id}/${command.name}` : sender.id,
            idempotencyKey,
            command.name,
            queued.input,
          );
    const earlier = idempotency && (await this.madeBy(idempotency, { command, input }));
    if (earlier) return { entry: earlier, sender, replayed: true };
    this.checkExpected(queued);

    await this.adoptRulesFor(command, input, sender);
    const outcome = await this.decideWithFreshSeeds(command, input, sender);
    const entry = this.keep({ command, input, sender }, outcome, {
      idempotency,
      key: keyIssued(queued, outcome),
      webhook: queued.webhook,
    });
    if (isLarge(entry)) await nextTurn();
    if (idempotency) this.byKey.set(idempotency.key, entry);
    return { entry, sender, replayed: false };
  }

  private async decide(
    command: WithGame<CommandDescription>,
    input: object,
    sender: Viewer,
  ): Promise<Outcome> {
    const { timeline } = this.aggregate;
    const { state, seeds, seq } = this.head;
    if (isDecidedByRules(command))
      return timeline.rulebook.decide(command, input, { state, sender, seq: seq + 1, seeds });
    if (command.name !== redact.name)
      return decideHistoryCommand(command, input, sender, timeline, this.head);
    return decideRedaction(
      await entryToRedact(input as Input<RedactInput>, timeline),
      sender,
      timeline,
      this.head,
    );
  }

  /**
   * Records the versions of outside games in an entry of its own, before the first command that is decided under them.
   * It goes by which games the campaign plays, which is public. A command that is refused records nothing.
   */
  private async adoptRulesFor(
    command: WithGame<CommandDescription>,
    input: object,
    sender: Viewer,
  ): Promise<void> {
    if (!isDecidedByRules(command) || isServersOwn(command)) return;
    const { state } = this.head;
    const named = [campaign.of(state), ...(command.name === CONFIGURE ? [input] : [])].flatMap(gamesNamedBy);
    const versions = this.dependencies.rulebook.outside.toAdopt(named, state);
    if (!versions) return;
    await this.decide(command, input, sender);
    await this.keepOwn(adoptRules, { versions });
  }

  private async keepOwn(command: CommandDescription, input: object): Promise<void> {
    this.keep({ command, input, sender: ADMIN }, await this.decide(command, input, ADMIN));
  }

  /**
   * An outcome that uses a seed which someone may have seen is thrown away. An entry of its own spends that seed, and the
   * command is decided again. Which seeds an entry uses is public, so the spending tells nothing more.
   */
  private async decideWithFreshSeeds(
    command: WithGame<CommandDescription>,
    input: object,
    sender: Viewer,
  ): Promise<Outcome> {
    const outcome = await this.decide(command, input, sender);
    // Deciding, hashing and storing cannot pause, so other campaigns get a turn between them.
    if (isLarge(outcome)) await nextTurn();
    const seeds = seedsUsedBy(outcome.events).filter((kind) => !this.freshSeeds.has(kind));
    if (seeds.length === 0) return outcome;
    await this.keepOwn(spendSeeds, { seeds });
    return this.decideWithFreshSeeds(command, input, sender);
  }

  private async madeBy(
    idempotency: Fingerprint,
    sent: Pick<QueuedCommand, 'command' | 'input'>,
  ): Promise<Entry | undefined> {
    const seq = (await this.aggregate.idempotency()).findEntry(idempotency);
    const entry =
      seq === undefined ? this.byKey.get(idempotency.key) : await entryAt(this.aggregate.log, seq);
    if (!entry || isRepeatOf(entry, idempotency, sent)) return entry;
    throw idempotencyKeyReused();
  }

  private checkExpected({ expect }: QueuedCommand): void {
    const { seq } = this.head;
    if (expect !== undefined && expect !== seq) {
      const detail = `The ledger is at ${seq}, not ${expect}. Read it again, and then decide whether to resend.`;
      throw new Refusal('against-the-rules', 'stale', detail, { head: seq });
    }
  }

  private keep(
    {
      command,
      input,
      sender: { id: by, via },
    }: { command: WithGame<CommandDescription>; input: object; sender: Viewer },
    { events, state }: Outcome,
    kept: Decided['private'] = {},
  ): Entry {
    const { rulebook, now, randomHex } = this.dependencies;
    const isRedactable = command.redactable && rulebook.rules.has(redactableWords);
    const recorded = isRedactable ? withoutWords(input, command) : input;
    const erasingChangesState = (event: RecordedEvent) =>
      holdsWords(event, { input: recorded }) && rulebook.evolve(state, event) !== state;
    if (isRedactable && events.some((event) => isDraw(event) || erasingChangesState(event)))
      throw new Error(`${command.name} is redactable, and it draws or its words change the state.`);
    const sent = { name: command.name, by, input: via === undefined ? recorded : { ...recorded, via } };
    const entry = buildEntry(
      this.head,
      { command: sent, events, state, rules: rulebook.version, now: now(), private: kept },
      randomHex,
    );
    const records = toRecords(entry);
    const bytes = appendSize(records);
    if (records.length > ENTRY_LIMITS.events || bytes > ENTRY_LIMITS.bytes) {
      // Limits on input keep every entry that draws well below this, so that no refusal can hang on a face.
      if (entry.events.some(drawnByServer)) {
        const fault = new Error(`${command.name} drew, and then made too large an entry.`);
        throw isOutside(command.game) ? command.game.guard.failed(fault, command.name) : fault;
      }
      throw new Refusal(
        'too-large',
        'entry-too-large',
        'This would make too large an entry. Do it in smaller steps.',
      );
    }
    Object.assign(entry, { size: records.reduce((sum, record) => sum + sizeOf(record), 0) });
    this.full = !isDecidedByRules(command);
    this.appended.push({ entry, state });
    this.records.push(...records);
    this.bytes += bytes;
    this.head = headAfter(this.head, entry, { state });
    for (const kind of SEED_KINDS) if (entry.commitments[kind]) this.freshSeeds.add(kind);
    return entry;
  }
}

function keyIssued({ key }: QueuedCommand, { events }: Outcome) {
  if (!key) return undefined;
  const data = events.at(-1)?.data;
  return { ...key, member: key.member ?? String(isRecord(data) && data.member) };
}
