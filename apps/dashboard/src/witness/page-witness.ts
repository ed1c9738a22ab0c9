import type { Entry } from '@ledger/client';
import type { Comparison, Evidence, Memory, Sent } from '@ledger/witness';
import { NotSent, SERVER_URL } from '../ledger/server.js';
import type { WhyUnsaved } from '../storage.js';
import { DeviceMemory, NO_ROLLS, type OwnRolls } from './device-memory.js';
import type { Answer, Question, Report, Start, Task } from './messages.js';
import { OwnDice } from './own-dice.js';
import { askToKeep, askToKeepOnce, readRetention, type Retention } from './retention.js';
import { startWorker } from './start-worker.js';

/** How often old entries are read again. An edit that leaves the hashes alone shows only when its entry is read. */
const RECHECKS = { everyMs: 15_000, mostInAVisit: 40 };

const REFETCH_MS = 3000;

export interface WitnessState {
  readonly status: 'checking' | 'checked' | 'stalled';
  /** How much of a long check is done, from 0 to 1. */
  readonly share?: number;
  readonly reason?: string;
  /** Set once the history has changed, whatever the status. */
  readonly alarm?: Evidence;
  readonly memory?: Memory;
  readonly rolls: OwnRolls;
  /** Set while the browser does not store what is found. */
  readonly unsaved?: WhyUnsaved;
  readonly retention?: Retention;
}

/** The page's side of the witness. It hands each entry to a worker, and keeps what that finds in the browser. */
export class PageWitness {
  state: WitnessState;
  readonly dice = new OwnDice();
  readonly device: DeviceMemory;

  private readonly listeners = new Set<() => void>();
  private readonly handedOver = new WeakSet<Entry>();
  private readonly closed = new AbortController();
  private worker: Worker | undefined;
  /** What the worker has been asked, until it first answers. */
  private firstTasks: Task[] | undefined = [];
  private member: string | undefined;

  constructor(
    private readonly key: string,
    private readonly fork?: string,
  ) {
    this.device = new DeviceMemory(fork ?? key.split('.')[0] ?? '');
    this.state = { status: 'checking', alarm: this.device.alarm, rolls: NO_ROLLS };
  }

  /** Begins to check, as a member and with the entries that the page opens on. Later calls do nothing. */
  start(member: string, entries: readonly Entry[]): void {
    if (this.member !== undefined || this.closed.signal.aborted) return;
    this.member = member;
    this.change({ rolls: this.device.rollsOf(member) });
    addEventListener('storage', () => this.heedOtherTabs(), { signal: this.closed.signal });
    void this.noteRetention()
      .then(askToKeepOnce)
      .then(() => this.noteRetention());
    if (this.state.alarm) return;

    const { member: former = member } = this.device.load();
    this.run(member, { checkAfresh: former !== member, entries: this.unseen(entries) });
    this.recheckNowAndThen();
  }

  /**
   * Finds out whether a server that fails to show the campaign has had its store edited. If the page never opened, it is
   * not known whose key this is, so a worker of its own checks from the device's memory and adds nothing to it.
   */
  checkAfterFailure(): void {
    if (this.worker) {
      this.catchUp();
      this.recheckAll();
    }
    if (this.worker || this.state.alarm) return;
    const worker = this.newWorker({ checkAfresh: false, entries: [] });
    worker.postMessage({ type: 'recheck-all' } satisfies Task);
    this.closed.signal.addEventListener('abort', () => worker.terminate());
    worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
      if (report.type === 'changed') this.raise(report.evidence);
      if (report.type === 'changed' || report.type === 'stalled') worker.terminate();
    };
  }

  close(): void {
    this.closed.abort();
    this.worker?.terminate();
  }

  /** Returns a function that unsubscribes. */
  subscribe(onChange: () => void): () => void {
    this.listeners.add(onChange);
    return () => this.listeners.delete(onChange);
  }

  see(shown: readonly Entry[]): void {
    const entries = this.unseen(shown);
    if (entries.length > 0) this.ask({ type: 'see', entries });
  }

  /** Checks the entry that answered a command, and whether its draws are proven. */
  prove(entry: Entry, sent: Sent): void {
    this.dice.note(entry);
    this.ask({ type: 'prove', entry, sent });
  }

  catchUp(): void {
    this.ask({ type: 'catch-up' });
  }

  recheckAll(): void {
    this.change({ status: 'checking', share: undefined });
    this.ask({ type: 'recheck-all' });
  }

  /** The words for a checked entry, or undefined if there is none with that number. */
  wordsFor(seq: number): Promise<string[] | undefined> {
    return this.inquire({ type: 'words', seq });
  }

  /** Compares the receipts in a text with what this device has checked. One that contradicts it raises the alarm. */
  compare(pasted: string): Promise<Comparison[]> {
    return this.inquire({ type: 'compare', pasted });
  }

  async askToKeep(): Promise<void> {
    await askToKeep();
    await this.noteRetention();
  }

  /** Accepts a changed history, and reloads, since everything on the page may be from the old one. */
  accept(): void {
    this.device.accept();
    location.reload();
  }

  /** Starts the worker, and starts it again for as long as its script cannot be fetched. */
  private run(member: string, options: Pick<Start, 'checkAfresh' | 'entries'>): void {
    this.worker = this.newWorker(options);
    for (const task of this.firstTasks ?? []) this.worker.postMessage(task);
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => {
      this.firstTasks = undefined;
      this.take(data, member);
    };
    this.worker.onerror = (event: Event) => {
      const hasRun = event instanceof ErrorEvent;
      const reason = hasRun
        ? 'The check could not run in this browser. Reload the page.'
        : 'The check could not be fetched from the server.';
      this.change({ status: 'stalled', reason });
      if (!hasRun) setTimeout(() => this.closed.signal.aborted || this.run(member, options), REFETCH_MS);
    };
  }

  private newWorker(options: Pick<Start, 'checkAfresh' | 'entries'>): Worker {
    const { memory } = this.device.load();
    const accepted = this.device.acceptedAt !== undefined;
    const start: Start = {
      type: 'start',
      url: SERVER_URL,
      key: this.key,
      fork: this.fork,
      memory,
      accepted,
      ...options,
    };
    const worker = startWorker();
    worker.postMessage(start);
    return worker;
  }

  private raise(evidence: Evidence): void {
    this.device.raise(evidence);
    this.change({ alarm: evidence });
  }

  private unseen(shown: readonly Entry[]): Entry[] {
    const entries = shown.filter((entry) => !this.handedOver.has(entry));
    for (const entry of entries) {
      this.handedOver.add(entry);
      this.dice.note(entry);
    }
    return entries;
  }

  private ask(task: Task): void {
    if (this.state.alarm || !this.worker) return;
    this.firstTasks?.push(task);
    this.worker.postMessage(task);
  }

  private async inquire<Value>(question: Question): Promise<Value> {
    const { port1, port2 } = new MessageChannel();
    const { data: answer } = await new Promise<MessageEvent<Answer<Value>>>((resolve) => {
      port1.onmessage = resolve;
      this.worker?.postMessage(question, [port2]);
    });
    port1.close();
    if ('value' in answer) return answer.value;
    throw new NotSent(
      `This device cannot tell just now. ${answer.reason} A friend who is ahead of you can still check your receipt.`,
    );
  }

  private async noteRetention(): Promise<void> {
    this.change({ retention: await readRetention() });
  }

  private take(report: Report, member: string): void {
    if (report.type === 'roll') {
      this.change({ rolls: this.device.addRoll(member, this.state.rolls, report.seq, report.proven) });
    } else if (report.type === 'changed') {
      this.raise(report.evidence);
    } else if (report.type === 'stalled') {
      this.change({ status: 'stalled', reason: report.reason });
    } else {
      const { memory = this.state.memory } = report;
      const position = memory?.progress?.position;
      if (report.memory) this.device.save(member, report.memory);
      if (position) this.dice.note({ seq: position.seq, commitments: position.committed });
      this.change({ status: report.type, share: 'share' in report ? report.share : undefined, memory });
    }
  }

  private recheckNowAndThen(): void {
    let done = 0;
    const timer = setInterval(() => {
      const { status, memory } = this.state;
      const stretches = (memory?.progress?.checkpoints.length ?? 0) + 1;
      if (document.hidden || status !== 'checked' || done >= Math.min(stretches, RECHECKS.mostInAVisit))
        return;
      done++;
      this.ask({ type: 'recheck' });
    }, RECHECKS.everyMs);
    this.closed.signal.addEventListener('abort', () => clearInterval(timer));
  }

  private heedOtherTabs(): void {
    if (this.device.isOutdated) location.reload();
    else if (!this.state.alarm && this.device.alarm) this.change({ alarm: this.device.alarm });
  }

  private change(changes: Partial<WitnessState>): void {
    this.state = { ...this.state, ...changes, unsaved: this.device.unsaved };
    for (const onChange of this.listeners) onChange();
  }
}
