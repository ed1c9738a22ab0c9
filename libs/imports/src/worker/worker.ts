// The entry point of the worker thread. It is sent a port from which to take a file, and then the tasks to run.
import { once } from 'node:events';
import { MessagePort, parentPort } from 'node:worker_threads';
import { readInput, Refusal } from '@ledger/rulebook';
import { followRolls, type ImportedCharacter, importParty, importRolls } from '@ledger/table';
import { inBatches } from '../logs/batches.js';
import { dropKnown, inGroups, type KnownRoll, takeNewest } from '../logs/following.js';
import { type ReadLog, readLog } from '../logs/read-log.js';
import { survey } from '../logs/survey.js';
import { batchCharacters, outlineParty } from '../party/batches.js';
import { readParties } from '../party/read-parties.js';
import { readParty } from '../party/read-party.js';

async function* download(port: MessagePort): AsyncGenerator<Uint8Array> {
  for (;;) {
    port.postMessage('next');
    const [chunk] = (await once(port, 'message')) as [Uint8Array | undefined];
    if (!chunk) return;
    yield chunk;
  }
}

let file: AsyncIterable<Uint8Array>;
/** A log stays in the worker once it is read, and the server takes its rolls a batch at a time. */
let read: ReadLog;
let batches: ReturnType<typeof inBatches>;
let ids: ReturnType<typeof inGroups>;
/** So does a party. */
let characters: ReturnType<typeof batchCharacters>;

interface PartyOptions {
  readonly encoding?: string | undefined;
  /** The content type of a body that is a form with several files. */
  readonly formType?: string | undefined;
}

const tasks = {
  async readParty({ encoding, formType }: PartyOptions) {
    const party = await (formType ? readParties(file, formType, encoding) : readParty(file, encoding));
    characters = batchCharacters(party);
    return outlineParty(party);
  },
  /** Gives some more of the party, or undefined after the last. */
  nextCharacters: () => characters.next().value,
  /** Validates characters as the command's input, which is slow enough to hold up the server. */
  checkCharacters: (some: readonly ImportedCharacter[]) =>
    readInput(importParty.input, { characters: some }).characters,
  async readLog() {
    read = await readLog(file);
    batches = inBatches(read.log);
    ids = inGroups(read.log.ids());
    return { format: read.format, tool: read.tool };
  },
  /** Gives the ids of some more messages that have rolls, or undefined after the last. */
  nextMessages: () => ids.next().value,
  dropKnown: (known: readonly KnownRoll[]) => dropKnown(read.log, known),
  /** Takes out the newest messages since a time, and gives the rolls of each. */
  takeNewest: (since: number) =>
    takeNewest(read.log, since).map(
      (rolls) => readInput(followRolls.input, { tool: read.tool, rolls }).rolls,
    ),
  survey: () => survey(read.log),
  /** Gives the next entry's rolls. They are validated here, since that is slow enough to hold up the server. */
  nextBatch: () => readInput(importRolls.input, { tool: read.tool, rolls: batches.next().value }).rolls,
};
export type Tasks = typeof tasks;

/** An error loses its class and its fields between threads, so a refusal travels as its constructor's arguments. */
export type Reply =
  { readonly result: unknown } | { readonly refusal: ConstructorParameters<typeof Refusal> };

async function run(task: keyof Tasks, argument: never): Promise<Reply> {
  try {
    return { result: await tasks[task](argument) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: [error.kind, error.code, error.message, error.particulars] };
  }
}

// Any other error ends the thread, and reaches the server as the worker's `error` event.
parentPort?.on('message', (message: MessagePort | Parameters<typeof run>) => {
  if (message instanceof MessagePort) file = download(message);
  else void run(...message).then((reply) => parentPort?.postMessage(reply));
});
