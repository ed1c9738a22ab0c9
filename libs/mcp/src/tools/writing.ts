import { type Entry, LedgerProblem } from '@ledger/client';
import { z } from 'zod';
import { compactEntry } from '../compact.js';
import { ToolRefusal } from '../failures.js';
import { newNonce, Nonce } from '../sender.js';
import { CommandInput, CommandName, type Context, tool, WRITES } from '../tool.js';

const UNDO = 'ledger.undo';

const REPEATED =
  'Nothing new happened: an earlier call with this nonce and input made this entry. To do it a second time, use the new nonce.';

const SEALED =
  'The command counted. Its sealed events are secrets that this key may not read, such as the result of a blind or private roll. Do not send it again to see them.';

export const send = tool({
  name: 'send',
  description:
    "Sends a command in your member's name, such as a roll, damage or a note, and gives its entry. The ledger rolls the dice. " +
    'If no answer comes, repeat the call with the same nonce, and it counts once. Disclosing, redacting and unsealing cannot be undone.',
  input: z.strictObject({
    command: CommandName,
    input: CommandInput,
    nonce: Nonce.describe('From your latest answer of status, commands, offer or send'),
  }),
  annotations: WRITES,
  async run({ command, input = {}, nonce }, { sender, signal }) {
    if (command.toLowerCase() === UNDO)
      throw new ToolRefusal('use-undo', 'Call the undo tool, with the number of the entry to take back.');
    // Entropy that an assistant made up could be foreseen, and would stand in for the client's.
    const { entropy, ...own } = input;
    const { entry, repeated } = await sender.send(command, own, nonce, signal);
    const notes = [repeated && REPEATED, entry.events.some((event) => !('type' in event)) && SEALED];
    return { data: { nonce: newNonce(), ...compactEntry(entry) }, note: notes.filter(Boolean).join(' ') };
  },
});

const EntryNumber = z.int().min(1).max(1e12);

/** Undoes an entry, and those that depend on it if all of them are named. `expect` keeps a newer one from joining them. */
async function undoWith(
  entry: number,
  named: readonly number[],
  { campaign, signal }: Context,
): Promise<Entry> {
  const { head } = await campaign.get('/', {}, { signal });
  try {
    return await campaign.send(UNDO, { entry }, { signal });
  } catch (error) {
    const blockers = error instanceof LedgerProblem ? error.problem.blockers : undefined;
    if (!blockers) throw error;
    if (blockers.every((one) => named.includes(one)))
      return campaign.send(UNDO, { entry, cascade: true }, { expect: head.seq, signal });
    const detail = `Later entries depend on it: ${blockers.join(', ')}. To undo them too, name them all in also.`;
    throw new ToolRefusal('blocked', detail);
  }
}

/** Those of some entries that have not been undone. */
async function listStanding(numbers: readonly number[], { campaign, signal }: Context): Promise<number[]> {
  const standing: number[] = [];
  for (const number of numbers) {
    const { seq, undone } = await campaign.get(`/entries/${number}`, {}, { signal });
    if (!undone) standing.push(seq);
  }
  return standing;
}

const tellOfStanding = (standing: readonly number[]) =>
  standing.length > 0
    ? `Not undone: ${standing.join(', ')}. also takes back only what depends on the entry, so call undo for each of these.`
    : '';

const MOST_EVENTS_TAKEN_BACK = 10;

/** Enough to see that it was the entry meant. An import may have hundreds of events. */
const outline = (entry: Entry) => ({
  ...compactEntry({ ...entry, events: entry.events.slice(0, MOST_EVENTS_TAKEN_BACK) }),
  input: undefined,
  moreEvents: Math.max(entry.events.length - MOST_EVENTS_TAKEN_BACK, 0) || undefined,
});

export const undo = tool({
  name: 'undo',
  description:
    'Takes back one entry, by the number that send or search gave it. A player can take back only the very latest, if it is theirs and rolled nothing.',
  input: z.strictObject({
    entry: EntryNumber,
    notMine: z.boolean().optional().describe('true only if the user means an entry that somebody else sent'),
    also: z
      .array(EntryNumber)
      .max(1000)
      .optional()
      .describe('Later entries that depend on it, if the user wants them undone too'),
  }),
  annotations: WRITES,
  async run({ entry: number, notMine, also = [] }, context) {
    const { campaign, signal } = context;
    const { you } = await campaign.get('/', {}, { signal });
    const entry = await campaign.get(`/entries/${number}`, {}, { signal });
    const named = await listStanding(also, context);
    if (entry.undone)
      return {
        data: compactEntry(entry),
        note: `This entry is undone already. ${tellOfStanding(named)}`.trim(),
      };
    // Of a sealed entry only the ledger knows the sender, and it lets a player undo none but their own.
    const isMine =
      'by' in entry.command ? entry.command.by === you.id && entry.via === you.via : you.role !== 'gm';
    if (!isMine && !notMine)
      throw new ToolRefusal(
        'not-yours',
        `Entry ${entry.seq} was not sent with your key. Look at entries/${entry.seq}, and pass notMine if it is the one meant.`,
      );
    const undone = await undoWith(entry.seq, named, context);
    return {
      data: { ...compactEntry(undone), tookBack: outline(entry) },
      note: tellOfStanding(await listStanding(named, context)),
    };
  },
});
