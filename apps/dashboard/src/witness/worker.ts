// Runs the witness off the main thread, so that play goes on while a long history is checked.
import './no-eval.js';
import { CannotCheck, HistoryChanged, memoryIn, Witness } from '@ledger/witness';
import { sleep } from '../sleep.js';
import type { Answer, Question, Report, Start, Task } from './messages.js';

const RETRY_MS = 3000;
/** Work that takes longer than this shows on the shield. A new entry takes less, so the shield does not flicker. */
const NOTICEABLE_MS = 1000;

const report = (message: Report) => postMessage(message);
const NO_WORDS = 'The list of words could not be fetched. Open the shield again once you are connected.';

const reasonFor = (error: unknown) => (error instanceof CannotCheck ? error.message : 'The check failed.');

let witness: Witness | undefined;
let waiting: Task[] = [];
let isWorking = false;
let reportedAt = 0;

function onProgress(checked: number, of: number): void {
  if (performance.now() - reportedAt < NOTICEABLE_MS) return;
  reportedAt = performance.now();
  report({ type: 'checking', share: checked / of, memory: witness?.memory });
}

function start({ url, key, fork, memory: stored, checkAfresh, accepted, entries }: Start): void {
  const whole = memoryIn(stored);
  const memory = whole && checkAfresh ? { ...whole, progress: undefined } : whole;
  witness = new Witness({ url, key, fork, memory, accept: accepted && !memory, onProgress });
  waiting.push({ type: 'catch-up' }, { type: 'see', entries });
}

/** Does some tasks together, so that a burst of entries costs one receipt. */
async function perform(witness: Witness, tasks: readonly Task[]): Promise<void> {
  const asked = new Set(tasks.map(({ type }) => type));
  if (asked.has('catch-up')) await witness.catchUp();
  await witness.see(tasks.flatMap((task) => (task.type === 'see' ? task.entries : [])));
  for (const task of tasks.filter((one) => one.type === 'prove')) {
    const proven = await witness.prove(task.entry, task.sent);
    if (proven !== undefined) report({ type: 'roll', seq: task.entry.seq, proven });
  }
  if (asked.has('recheck-all')) await witness.recheckAll();
  else if (asked.has('recheck')) await witness.recheck();
}

async function work(witness: Witness): Promise<void> {
  while (waiting.length > 0) {
    const tasks = waiting.splice(0);
    reportedAt = performance.now();
    // A server that keeps the witness waiting must not leave the shield saying that all is checked.
    const slow = setTimeout(
      () => report({ type: 'checking', share: undefined, memory: undefined }),
      NOTICEABLE_MS,
    );
    try {
      await perform(witness, tasks).finally(() => clearTimeout(slow));
      report({ type: 'checked', memory: witness.memory });
    } catch (error) {
      if (error instanceof HistoryChanged) {
        report({ type: 'changed', evidence: error.evidence });
        return;
      }
      report({ type: 'stalled', reason: reasonFor(error) });
      // The page ends this worker when it finds the key gone. Asking again would count as failed sign-ins.
      if (error instanceof CannotCheck && error.status === 401) return;
      waiting = [...tasks, ...waiting];
      await sleep(RETRY_MS);
    }
  }
  isWorking = false;
}

async function answer(witness: Witness, question: Question): Promise<Answer> {
  try {
    if (question.type === 'compare') return { value: await witness.compare(question.pasted) };
    const hash = await witness.hashOf(question.seq);
    const words = await import('./words.js').catch(() => undefined);
    return words ? { value: hash && words.wordsFor(hash) } : { reason: NO_WORDS };
  } catch (error) {
    if (error instanceof HistoryChanged) report({ type: 'changed', evidence: error.evidence });
    return { reason: reasonFor(error) };
  }
}

addEventListener('message', ({ data, ports: [port] }: MessageEvent<Start | Task | Question>) => {
  if (data.type === 'words' || data.type === 'compare') {
    if (witness) void answer(witness, data).then((answered) => port?.postMessage(answered));
    return;
  }
  if (data.type === 'start') start(data);
  else waiting.push(data);
  if (!witness || isWorking) return;
  isWorking = true;
  void work(witness);
});
