import { commandDigest, entryHash, eventDigest } from '../format/chain.js';
import { FORMAT, GENESIS } from '../format/entry.js';
import type { ExportedEntry } from '../format/shapes.js';
import { Unsound } from './report.js';

function broken(detail: string): never {
  throw new Unsound('chain', detail);
}

/** Checks that each entry is what its hash covers, and follows the one before. It needs no secret. */
export class ChainCheck {
  last = { seq: 0, hash: GENESIS, at: '', rules: 0 };

  check(entry: ExportedEntry): void {
    const { seq, hash, at, rules } = this.last;
    const { command, events } = entry;
    if (entry.format !== FORMAT) broken(`It claims format ${entry.format}, in a ledger of format ${FORMAT}.`);
    if (entry.previous !== hash) {
      broken(
        `It does not follow ${seq === 0 ? 'the beginning' : `entry ${seq}`}: entries are missing, repeated, moved or changed.`,
      );
    }
    if (entry.seq !== seq + events.length || events.some((event, index) => event.seq !== seq + 1 + index)) {
      broken(`Its events are not numbered on from ${seq}.`);
    }
    if ('sealed' in command !== events.some((event) => 'sealed' in event)) {
      broken('Its command must be sealed if, and only if, one of its events is.');
    }
    const digests = events.map((event) => ('sealed' in event ? event.digest : eventDigest(event)));
    if (
      entry.hash !== entryHash(entry, 'sealed' in command ? command.digest : commandDigest(command), digests)
    ) {
      broken('Its contents do not give its hash: something in it was changed.');
    }
    if (entry.at < at) broken('Its time is earlier than the entry before it.');
    if (entry.rules < rules) broken('Its rules version is lower than the entry before it.');
  }

  pass({ seq, hash, at, rules }: ExportedEntry): void {
    this.last = { seq, hash, at, rules };
  }
}
