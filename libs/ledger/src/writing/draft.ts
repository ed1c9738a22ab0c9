import {
  type CommandHeading,
  isRecord,
  type Outcome,
  type Placed,
  Refusal,
  type Viewer,
} from '@ledger/rulebook';
import { appendSize, MAX_APPEND_BYTES, type NewRecord } from '@ledger/store';
import { type Credential, type Head, headAfter } from '../campaigns/head.js';
import type { Appended, Projection, Surroundings } from '../campaigns/projection.js';
import type { Entry } from '../format/entry.js';
import { ENTRY_LIMITS, recordsOf } from '../format/records.js';
import { entryAt } from '../history/pages.js';
import { drawnByServer } from '../proof/draws.js';
import { decideAboutHistory } from '../time/about-history.js';
import { isDecidedByRules } from '../time/commands.js';
import { fingerprint, type Fingerprint } from './idempotency.js';
import { seal } from './seal.js';

/** A command on its way in. Its input has been validated. */
export interface Order {
  readonly command: Placed<CommandHeading>;
  readonly input: object;
  readonly credential: Credential;
  readonly idempotencyKey?: string | undefined;
  /** Refuse unless this is the head. */
  readonly expect?: number | undefined;
  /** A key to store with the entry, for this member or else the one that the entry's last event names. */
  readonly key?: { readonly hash: string; readonly member?: string } | undefined;
}

export interface Receipt {
  readonly entry: Entry;
  readonly sender: Viewer;
  /** The idempotency key had made this entry already. */
  readonly replayed: boolean;
}

/** Orders decided one after another, to be appended together. Nobody learns of any of it until that has succeeded. */
export class Draft {
  readonly base: Head;
  readonly appended: Appended[] = [];
  readonly records: NewRecord[] = [];

  private head: Head;
  private bytes = 0;
  private full = false;
  private readonly byKey = new Map<string, Entry>();

  constructor(
    private readonly surroundings: Surroundings,
    private readonly projection: Projection,
  ) {
    this.base = this.head = projection.head;
  }

  /** Undo, redo and disclosure read committed history, so each has a draft to itself. */
  hasRoomFor({ command }: Order): boolean {
    if (this.full || this.bytes + ENTRY_LIMITS.bytes > MAX_APPEND_BYTES) return false;
    return isDecidedByRules(command) || this.appended.length === 0;
  }

  async add(order: Order): Promise<Receipt> {
    const { rulebook, now, randomHex } = this.surroundings;
    const { command, input, idempotencyKey } = order;
    const sender = order.credential(this.head);
    const idempotency =
      idempotencyKey === undefined ? undefined : fingerprint(sender.id, idempotencyKey, command.name, input);
    const earlier = idempotency && (await this.madeBy(idempotency));
    if (earlier) return { entry: earlier, sender, replayed: true };
    this.checkCanFollow(order);

    const { world, seeds, seq } = this.head;
    const outcome = isDecidedByRules(command)
      ? rulebook.decide(command, input, { world, sender, seq: seq + 1, seeds })
      : await decideAboutHistory(command, input, sender, this.projection.timeline, this.head);
    const entry = seal(
      this.head,
      {
        command: { name: command.name, by: sender.id, input },
        facts: outcome.facts,
        world: outcome.world,
        rules: rulebook.version,
        now: now(),
        private: { idempotency, key: keyIssued(order, outcome) },
      },
      randomHex,
    );
    this.keep(entry, outcome, command);
    if (idempotency) this.byKey.set(idempotency.key, entry);
    return { entry, sender, replayed: false };
  }

  private async madeBy(idempotency: Fingerprint): Promise<Entry | undefined> {
    const seq = (await this.projection.idempotency()).entryOf(idempotency);
    const entry =
      seq === undefined ? this.byKey.get(idempotency.key) : await entryAt(this.projection.log, seq);
    if (!entry || entry.private?.idempotency?.request === idempotency.request) return entry;
    throw new Refusal(
      'key-reused',
      'idempotency-key-reused',
      'You have used this Idempotency-Key for another command or body. Use a new key for each new command.',
    );
  }

  private checkCanFollow({ expect }: Order): void {
    const { seq, rules } = this.head;
    if (expect !== undefined && expect !== seq) {
      const detail = `The ledger is at ${seq}, not ${expect}. Read it again, and then decide whether to resend.`;
      throw new Refusal('against-the-rules', 'stale', detail, { head: seq });
    }
    if (rules > this.surroundings.rulebook.version) {
      const detail = `A newer release, with rules version ${rules}, has written to this campaign. Upgrade this server.`;
      throw new Refusal('unavailable', 'server-outdated', detail);
    }
  }

  private keep(entry: Entry, { world }: Outcome, command: CommandHeading): void {
    const records = recordsOf(entry);
    const bytes = appendSize(records);
    if (records.length > ENTRY_LIMITS.events || bytes > ENTRY_LIMITS.bytes) {
      // Limits on input keep every entry that draws well below this, so that no refusal can hang on a face.
      if (entry.events.some(drawnByServer))
        throw new Error(`${command.name} drew, and then made too large an entry.`);
      throw new Refusal(
        'too-large',
        'entry-too-large',
        'This would make too large an entry. Do it in smaller steps.',
      );
    }
    this.full = !isDecidedByRules(command);
    this.appended.push({ entry, world });
    this.records.push(...records);
    this.bytes += bytes;
    this.head = headAfter(this.head, entry, { world });
  }
}

function keyIssued({ key }: Order, { facts }: Outcome) {
  if (!key) return undefined;
  const data = facts.at(-1)?.data;
  return { hash: key.hash, member: key.member ?? String(isRecord(data) && data.member) };
}
