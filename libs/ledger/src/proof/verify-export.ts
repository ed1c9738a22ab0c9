import { composed, isRecord, type Rulebook } from '@ledger/rulebook';
import { type Entry, FORMAT, reseeds } from '../format/entry.js';
import { ERASED_FORMAT } from '../format/erasure.js';
import { type ExportedEntry, ExportHeader } from '../format/shapes.js';
import { paced } from '../concurrency/event-loop.js';
import { repeatsAName } from './repeated-names.js';
import type { Fault, Verification } from './report.js';
import { TemporaryFile } from './temporary-file.js';
import { Verifier } from './verifier.js';
import { BEYOND_LIMITS, BeyondLimits, checkWithinLimits, type Line, readLines, Unreadable } from './lines.js';

function parse({ number, text, unended }: Line): unknown {
  checkWithinLimits({ number, text });
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable(
      number,
      unended
        ? 'the file stops in the middle of a line. It was cut short; export it again.'
        : 'it is not JSON. An export has one whole JSON object on each line.',
    );
  }
}

function parseHeader(line: Line): ExportHeader {
  const value = parse(line);
  if (!isRecord(value) || value.ledger !== 'campaign-ledger') {
    throw new Unreadable(line.number, 'it is not the header of a campaign-ledger export.');
  }
  if (typeof value.format === 'number' && value.format > ERASED_FORMAT) {
    const detail = `the export is in format ${value.format}, and this release reads up to format ${ERASED_FORMAT}. Upgrade.`;
    throw new Unreadable(line.number, detail, 'newer-format');
  }
  const { data, error } = ExportHeader.safeParse(value);
  if (data && !repeatsAName(line.text, value)) return data;
  throw new Unreadable(
    line.number,
    `the header's ${error?.issues[0]?.path.join('.') || 'shape'} is not well-formed.`,
  );
}

/** The id that a ledger gives itself in this entry, if it does. */
function findCampaignId({ events: [first] }: ExportedEntry): unknown {
  return first && 'type' in first && reseeds(first.type) && isRecord(first.data) ? first.data.id : undefined;
}

function headerFault(
  { head, campaign, format }: ExportHeader,
  { head: found, erased }: Verification,
  named: unknown,
): Fault | null {
  const fault = (detail: string): Fault => ({ entry: head.seq, check: 'chain', detail });
  if (found.seq < head.seq) {
    return fault(
      `The file ends at entry ${found.seq}, and its header promises ${head.seq}. It was cut short.`,
    );
  }
  if (found.seq !== head.seq || found.hash !== head.hash)
    return fault('The last entry is not the one that the header names.');
  if (format !== (erased ? ERASED_FORMAT : FORMAT))
    return fault(`The header must name format ${ERASED_FORMAT} if, and only if, an entry is erased.`);
  return named === campaign ? null : fault('The header names another campaign than the entries do.');
}

/** The decoder puts U+FFFD in place of bytes that are not UTF-8, and a server stores users' text composed. */
function withLikelyCause(fault: Fault, { text }: Line): Fault {
  const hinted = (hint: string) => ({ ...fault, detail: `${fault.detail} ${hint}` });
  if (text.includes('\ufffd'))
    return hinted('The line is not all UTF-8: was the file saved in another encoding? Export it again.');
  if (text !== composed(text))
    return hinted('The line has decomposed accents: did an editor normalise the file?');
  return fault;
}

const asEntry = (readBack: () => Promise<string>) => async () => JSON.parse(await readBack()) as Entry;

export interface VerifiedExport {
  readonly report: Verification;
  /** The line at which the reading stopped. */
  readonly line: number;
}

/** An export whose header has been read, and whose entries have not. */
export interface OpenedExport {
  readonly header: ExportHeader;
  readonly headerLine: number;
  readonly lines: AsyncGenerator<Line, void>;
}

/** @throws Unreadable */
export async function openExport(bytes: AsyncIterable<Uint8Array>): Promise<OpenedExport> {
  const lines = readLines(bytes);
  try {
    const first = await lines.next();
    if (first.done) throw new Unreadable(1, 'the file is empty.');
    return { header: parseHeader(first.value), headerLine: first.value.number, lines };
  } catch (error) {
    await lines.return();
    throw error;
  }
}

/**
 * Verifies an export's entries, up to the first fault, and calls back with each one that is sound.
 *
 * @throws Unreadable
 */
export async function verifyExport(
  { header, headerLine, lines }: OpenedExport,
  rulebook: Rulebook,
  onEntry?: (entry: ExportedEntry, line: Line) => Promise<void> | void,
): Promise<VerifiedExport> {
  const overflow = new TemporaryFile();
  const verifier = new Verifier(rulebook, (entry) => overflow.append(JSON.stringify(entry)).then(asEntry));
  let named: unknown;
  let number = headerLine;
  try {
    for await (const line of paced(lines)) {
      number = line.number;
      const entry = await verifier.check(parse(line), line.text);
      if (!entry) {
        verifier.fault &&= withLikelyCause(verifier.fault, line);
        break;
      }
      named = findCampaignId(entry) ?? named;
      await onEntry?.(entry, line);
    }
  } catch (error) {
    if (!(error instanceof BeyondLimits)) throw error;
    verifier.fault = { entry: verifier.report.head.seq + 1, check: 'format', detail: `It ${BEYOND_LIMITS}` };
    number = error.line;
  } finally {
    await overflow.close();
  }
  verifier.fault ??= headerFault(header, verifier.report, named);
  verifier.finish();
  return { report: verifier.report, line: number };
}
