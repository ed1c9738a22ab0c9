import { isProven, type Sent } from '../checks/own-draws.js';
import { wellFormed } from '../checks/well-formed.js';
import { withoutDerivedFields } from '../format/entry.js';
import { type EntryRef, isRecord } from '../format/shapes.js';
import { type Comparison, whyNotComparable } from '../receipts/comparison.js';
import type { Evidence } from '../receipts/evidence.js';
import { parseVerifierKey, type VerifierKey } from '../receipts/keys.js';
import { isSignedBy, type Note, notesIn } from '../receipts/notes.js';
import { CheckedHistory } from './checked-history.js';
import { findRedactions } from './erasures.js';
import { damage, Discrepancy, otherHistory, otherKey, rewrite, rollback } from './findings.js';
import { gatherEvidence } from './gather-evidence.js';
import type { Memory } from './memory.js';
import { CannotCheck, EntriesMissing, type ServerOptions, StoreDamaged, WatchedServer } from './server.js';

/** The alarm. The witness that raised it checks nothing more. */
export class HistoryChanged extends Error {
  override readonly name = 'HistoryChanged';

  constructor(readonly evidence: Evidence) {
    super(evidence.finding.detail);
  }
}

export interface WitnessOptions extends ServerOptions {
  /** What an earlier witness of this campaign remembered. Without it, the server's key is trusted as it is found. */
  readonly memory?: Memory | undefined;
  /** In place of a memory: starts from the history as it is now, even if some of its entries fail a check. */
  readonly accept?: boolean | undefined;
  /** Called after each page of a long check. */
  readonly onProgress?: ((checked: number, of: number) => void) | undefined;
}

/** What a witness has once it has met its server. */
interface Watch {
  readonly key: VerifierKey;
  readonly since: Memory['since'];
  readonly history: CheckedHistory;
  receipt: Note;
}

/**
 * Follows one campaign as one member, and remembers enough to notice any later change to what it has seen. Calls take
 * turns. Each rejects with `HistoryChanged`, or with `CannotCheck`, after which it is safe to call again.
 */
export class Witness {
  private readonly server: WatchedServer;
  private readonly accept: boolean;
  private readonly onProgress: WitnessOptions['onProgress'];
  private watch: Watch | undefined;
  private alarm: HistoryChanged | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(options: WitnessOptions) {
    this.server = new WatchedServer(options);
    this.accept = options.accept ?? false;
    this.onProgress = options.onProgress;
    if (options.memory) this.watch = this.resume(options.memory);
  }

  /** What to keep for next time. It is undefined until the server has been met. */
  get memory(): Memory | undefined {
    if (!this.watch) return undefined;
    const { key, receipt, since, history } = this.watch;
    const { progress, accepted } = history;
    return {
      format: 1,
      campaign: this.server.campaign,
      verifierKey: key.text,
      receipt: receipt.text,
      since,
      acceptedFaults: accepted && [...accepted.faults].map(([seq, hash]) => ({ seq, hash })),
      acceptedErasures: accepted && [...accepted.erasures],
      progress,
    };
  }

  /** Checks that the server's signed head extends all that was seen before, and checks every entry that is new. */
  catchUp(): Promise<void> {
    return this.inTurn((watch) => this.reachHead(watch));
  }

  /** Checks entries that came another way, such as on a stream, whether they are new or old. */
  see(entries: readonly unknown[]): Promise<void> {
    const seqOf = (entry: unknown) => (isRecord(entry) && Number(entry.seq)) || 0;
    return this.inTurn(async (watch) => {
      const { history } = watch;
      for (const entry of entries.toSorted((one, other) => seqOf(one) - seqOf(other))) {
        const seq = seqOf(entry);
        if (seq > history.position.seq && !history.isNext(entry)) await this.reachHead(watch);
        if (history.isNext(entry)) history.extend(entry, watch.receipt);
        else if (seq <= history.position.seq) await history.confirm(entry, seq);
        else throw rollback({ seq, hash: isRecord(entry) ? String(entry.hash) : '' }, history.position.seq);
      }
      // Without a receipt for the new entries, this witness would know of a change and be unable to prove it.
      if (history.position.seq > watch.receipt.seq) await this.reachHead(watch);
    });
  }

  /** Checks the entry that answered a command, and says whether its draws are proven to the sender, if it has any. */
  async prove(entry: unknown, sent: Sent): Promise<boolean | undefined> {
    await this.see([entry]);
    return isProven(wellFormed(withoutDerivedFields(entry)), sent);
  }

  /**
   * Fetches and checks again a few hundred older entries: those around an event, or else the next stretch in turn. An
   * edit that leaves the hashes alone shows in no receipt, so only reading the entry again finds it.
   */
  recheck(around?: number): Promise<void> {
    return this.inTurn(async ({ history }) => {
      const { position, recheckFrom } = history.progress;
      const reached = await history.recheckAround(Math.min(around ?? recheckFrom + 1, position.seq));
      if (around === undefined)
        history.progress = { ...history.progress, recheckFrom: reached < position.seq ? reached : 0 };
    });
  }

  /** Fetches and checks again every entry that has been checked. */
  recheckAll(): Promise<void> {
    return this.inTurn(async ({ history }) => {
      const { seq: end } = history.position;
      for (let reached = 0; reached < end; this.onProgress?.(reached, end))
        reached = await history.recheckAround(reached + 1);
    });
  }

  /** The hash that this witness has checked for an entry, or undefined if the history has none with that number. */
  hashOf(seq: number): Promise<string | undefined> {
    return this.inTurn((watch) => this.checkedHash(watch, seq));
  }

  /** Compares each receipt in a text, such as a friend's message, with the history that this witness has checked. */
  compare(pasted: string): Promise<Comparison[]> {
    return this.inTurn(async (watch) => {
      const comparisons: Comparison[] = [];
      for (const theirs of notesIn(pasted).filter(({ kind }) => kind === 'receipt')) {
        const { campaign, seq, hash } = theirs;
        const verdict = whyNotComparable(theirs, this.server.campaign, watch.key) ?? 'agrees';
        if (verdict === 'agrees' && (await this.checkedHash(watch, seq)) !== hash)
          throw otherHistory(theirs, watch.history.position.seq);
        comparisons.push({ verdict, campaign, seq });
      }
      return comparisons;
    });
  }

  private async checkedHash(watch: Watch, seq: number): Promise<string | undefined> {
    if (seq > watch.history.position.seq) await this.reachHead(watch);
    return watch.history.hashOf(seq);
  }

  private inTurn<Result>(work: (watch: Watch) => Promise<Result>): Promise<Result> {
    const done = this.queue.then(async () => {
      if (this.alarm) throw this.alarm;
      try {
        const watch = (this.watch ??= await this.meet());
        const { history } = watch;
        const result = await work(watch).catch(async (error: unknown) => {
          if (error instanceof EntriesMissing) await this.reachHead(watch);
          throw error;
        });
        await history.checkUnsealed((checked) => this.onProgress?.(checked, history.position.seq));
        await findRedactions(this.server, history, () => this.reachHead(watch));
        if (history.accepted && history.position.seq >= history.accepted.upTo)
          history.accepted.isFresh = false;
        return result;
      } catch (error) {
        const found = error instanceof StoreDamaged ? damage(error.seq) : error;
        if (!(found instanceof Discrepancy)) throw error;
        const known = this.memory ?? { verifierKey: (await this.keyOfServer()).text };
        const evidence = await gatherEvidence(this.server, known, found, new Date());
        throw (this.alarm = new HistoryChanged(evidence));
      }
    });
    this.queue = done.catch(() => undefined);
    return done;
  }

  private resume(memory: Memory): Watch {
    const { campaign, verifierKey, receipt: text, since, acceptedFaults, acceptedErasures } = memory;
    // Without that list, it checks the history once more from the beginning, against the receipt that it holds.
    const progress = memory.progress?.earlyNotes && memory.progress;
    const key = parseVerifierKey(verifierKey);
    const [receipt] = notesIn(text);
    if (!key || !receipt || campaign !== this.server.campaign)
      throw new TypeError(`The memory is not that of a witness of ${this.server.campaign}.`);
    const accepted = acceptedFaults && {
      upTo: since.seq,
      faults: new Map(acceptedFaults.map(({ seq, hash }) => [seq, hash])),
      erasures: new Set(acceptedErasures),
      isFresh: (progress?.position.seq ?? 0) < since.seq,
    };
    return { key, receipt, since, history: new CheckedHistory(this.server, progress, accepted) };
  }

  private async meet(): Promise<Watch> {
    const key = await this.keyOfServer();
    const receipt = await this.receipt();
    if (!isSignedBy(receipt, key)) throw notSigned();
    const accepted = this.accept
      ? { upTo: receipt.seq, faults: new Map<number, string>(), erasures: new Set<number>(), isFresh: true }
      : undefined;
    const since = { seq: receipt.seq, at: new Date().toISOString() };
    return { key, receipt, since, history: new CheckedHistory(this.server, undefined, accepted) };
  }

  /** Checks up to the signed head. That is fetched after all known entries were seen, so no honest server is behind. */
  private async reachHead(watch: Watch): Promise<void> {
    const { history, receipt: lastReceipt } = watch;
    const head = await this.receipt();
    if (head.text !== lastReceipt.text && !isSignedBy(head, watch.key))
      throw await this.whyNotSigned(watch, head);
    const known: EntryRef = lastReceipt.seq >= history.position.seq ? lastReceipt : history.position;
    if (head.seq < known.seq) throw rollback(known, head.seq);
    if (head.seq === known.seq && head.hash !== known.hash) throw rewrite(known);
    await history.extendTo(head, lastReceipt, () => this.onProgress?.(history.position.seq, head.seq));
    watch.receipt = head;
  }

  private async whyNotSigned({ key, receipt: lastReceipt }: Watch, head: Note): Promise<Error> {
    const now = await this.keyOfServer();
    if (now.text === key.text || !isSignedBy(head, now)) return notSigned();
    const there = await this.receipt(lastReceipt.seq).catch(() => undefined);
    return otherKey(lastReceipt, now.text, there?.hash === lastReceipt.hash);
  }

  private async keyOfServer(): Promise<VerifierKey> {
    const key = parseVerifierKey(await this.server.verifierKey());
    if (key) return key;
    throw new CannotCheck("The server's key is not one that this release reads.");
  }

  private async receipt(at?: number): Promise<Note> {
    const [note] = notesIn(await this.server.receipt(at));
    if (note?.kind === 'receipt' && note.campaign === this.server.campaign) return note;
    throw new CannotCheck('The answer is not a receipt for this campaign. Check the address and any proxy.');
  }
}

const notSigned = () => new CannotCheck("The server's receipt is not signed with its key.");
