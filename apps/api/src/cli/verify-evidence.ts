import {
  EVIDENCE,
  Evidence,
  isRecord,
  parseVerifierKey,
  printable,
  provenBy,
  tryParseJson,
  type VerifierKey,
} from '@ledger/witness';
import { readSmallFile } from './small-file.js';

/** The evidence in a file, or undefined if the file does not claim to be any. */
export async function readEvidence(path: string): Promise<Evidence | undefined> {
  const json = tryParseJson(await readSmallFile(path).catch(() => ''));
  if (!isRecord(json) || json.ledger !== EVIDENCE) return undefined;
  const { data, error } = Evidence.safeParse(json);
  if (data) return data;
  throw new Error(`The evidence's ${printable(error.issues[0]?.path.join('.') ?? '')} is not well-formed.`);
}

const UNCHECKED_KEY =
  "  That key is the file's own word. Check that it is the server's, or give the server's with --key.";

/** Prints what some evidence proves, and says whether it proves anything. */
export function printVerdict(
  evidence: Evidence,
  { key: given, json }: { key?: VerifierKey; json?: boolean },
): boolean {
  const key = given ?? parseVerifierKey(evidence.verifierKey);
  const proof = key && provenBy(evidence, key);
  const campaign = printable(evidence.campaign);
  const lines = proof
    ? [
        `The history of ${campaign} has changed. ${proof}`,
        `  Signed by: ${key.text}`,
        ...(given ? [] : [UNCHECKED_KEY]),
        '  A restore from a backup looks the same.',
      ]
    : [
        `No verdict: by itself, this file proves nothing about ${campaign}${given ? ' against that key' : ''}.`,
        `  Whoever saved it says: ${printable(evidence.finding.detail)}`,
        '  To see for yourself, export the campaign, and verify the export with this file as its --receipt.',
      ];
  const verdict = { proven: Boolean(proof), proof: proof ?? null, key: key?.text ?? null };
  console.log(json ? JSON.stringify(verdict) : lines.join('\n'));
  return verdict.proven;
}
