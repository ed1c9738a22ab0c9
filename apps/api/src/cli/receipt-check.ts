import type { Verification } from '@ledger/ledger';
import {
  type EntryRef,
  Evidence,
  isSignedBy,
  memoryIn,
  type Note,
  notesIn,
  tryParseJson,
  type VerifierKey,
} from '@ledger/witness';
import { readSmallFile } from './small-file.js';

/** A file of receipts may be any text that has some, such as a recap, or else a witness's evidence or state. */
async function readReceipts(path: string): Promise<Note[]> {
  const text = await readSmallFile(path);
  const json = tryParseJson(text);
  const saved = Evidence.safeParse(json).data?.notes[0] ?? memoryIn(json)?.receipt;
  const receipts = notesIn(saved ?? text).filter(({ kind }) => kind === 'receipt');
  if (receipts.length > 0) return receipts;
  throw new Error(
    `${path} holds no whole receipt. One starts with "campaign-ledger receipt", and ends with a signature.`,
  );
}

/** Checks an export against receipts that the server signed earlier. */
export class ReceiptCheck {
  private readonly hashes: Map<number, string | undefined>;

  private constructor(
    readonly all: readonly Note[],
    private readonly key: VerifierKey,
  ) {
    this.hashes = new Map(all.map(({ seq }) => [seq, undefined]));
  }

  static async read(paths: readonly string[], key: VerifierKey): Promise<ReceiptCheck> {
    const receipts: Note[] = [];
    for (const path of paths) receipts.push(...(await readReceipts(path)));
    receipts.sort((one, other) => one.seq - other.seq);
    return new ReceiptCheck(receipts, key);
  }

  /** Takes note of each sound entry of the export. */
  pass({ seq, hash }: EntryRef): void {
    if (this.hashes.has(seq)) this.hashes.set(seq, hash);
  }

  /**
   * Finds the first receipt that the export contradicts. A copy of a campaign keeps its hashes, so its receipts count
   * too.
   */
  findFault(exported: string, head: EntryRef): Verification['fault'] {
    for (const receipt of this.all) {
      const { campaign, seq, hash } = receipt;
      const fault = (detail: string) => ({ entry: seq, check: 'chain', detail }) as const;
      if (!isSignedBy(receipt, this.key))
        return fault(
          `The receipt for entry ${seq} is not signed by the key ${this.key.name}+${this.key.id}.`,
        );
      if (this.hashes.get(seq) === hash) continue;
      if (campaign !== exported)
        return fault(
          `The receipt is for the campaign ${campaign}, and this export of ${exported} does not have its entry ${seq}.`,
        );
      return fault(
        head.seq < seq
          ? `The server signed for entry ${seq}, and the export stops short of it, at ${head.seq}.`
          : `The server signed for an entry ${seq} with the hash ${hash}, and the export has another history.`,
      );
    }
    return null;
  }
}
