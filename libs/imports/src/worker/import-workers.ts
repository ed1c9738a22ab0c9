import { addAbortListener, once } from 'node:events';
import { MessageChannel, Worker } from 'node:worker_threads';
import { Refusal } from '@ledger/rulebook';
import { fileTooLarge } from '../files/refusals.js';
import type { Reply, Tasks } from './worker.js';

/** The size of a worker's heap. A log's rolls lie outside it, in buffers that have their own limit. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 12 };

/** A worker that read a small file is kept for reuse, since it is slow to start and an import follows its preview. */
const REUSE = { belowBytes: 8 * 1024 ** 2, withinMs: 60_000 };

/** Runs a task in the worker. Each must be awaited before the next. */
export type RunTask = <Task extends keyof Tasks>(
  task: Task,
  ...argument: Parameters<Tasks[Task]>
) => Promise<Awaited<ReturnType<Tasks[Task]>>>;

/** Parses each file in a worker thread, so that no file can hold up the server or use up its memory. */
export class ImportWorkers {
  private idle: { worker: Worker; timer: NodeJS.Timeout } | undefined;

  constructor(private readonly resourceLimits = HEAP_LIMITS) {}

  /** Lends `work` a worker whose tasks read `file`. Aborting `signal` fails the task and ends the worker. */
  async use<T>(file: AsyncGenerator<Uint8Array>, signal: AbortSignal, work: (run: RunTask) => Promise<T>) {
    const { resourceLimits } = this;
    const worker = this.takeIdle() ?? new Worker(new URL('./worker.js', import.meta.url), { resourceLimits });
    const failure = new AbortController();
    const fail = (reason: unknown) => failure.abort(reason);
    addAbortListener(signal, () => fail(signal.reason));
    worker.on('error', fail);

    // The worker asks for each chunk, so the upload goes no faster than the parser.
    const { port1: upload, port2 } = new MessageChannel();
    let bytes = 0;
    upload.on('message', () => {
      file.next().then(({ value }: IteratorResult<Uint8Array, undefined>) => {
        bytes += value?.length ?? 0;
        upload.postMessage(value);
      }, fail);
    });
    worker.postMessage(port2, [port2]);

    try {
      return await work(((...call) => send(worker, call, failure.signal)) as RunTask);
    } finally {
      upload.close();
      file.return(undefined).catch(fail);
      if (failure.signal.aborted || bytes >= REUSE.belowBytes || this.idle) await worker.terminate();
      else this.keepIdle(worker.off('error', fail));
    }
  }

  private takeIdle(): Worker | undefined {
    const { worker, timer } = this.idle ?? {};
    clearTimeout(timer);
    this.idle = undefined;
    return worker?.removeAllListeners('error');
  }

  /** Neither an idle worker nor its timer keeps the process from ending. */
  private keepIdle(worker: Worker): void {
    const end = () => void this.takeIdle()?.terminate();
    worker.on('error', end).unref();
    this.idle = { worker, timer: setTimeout(end, REUSE.withinMs).unref() };
  }
}

/** Sends a task and awaits its reply. `signal` aborts with the first failure of the upload, the thread or the caller. */
async function send(worker: Worker, call: readonly unknown[], signal: AbortSignal): Promise<unknown> {
  worker.postMessage(call);
  const [reply] = (await once(worker, 'message', { signal }).catch(() => {
    if ((signal.reason as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
      fileTooLarge('The file takes too much memory to read. Import it in parts.');
    throw signal.reason;
  })) as [Reply];
  if ('refusal' in reply) throw new Refusal(...reply.refusal);
  return reply.result;
}
