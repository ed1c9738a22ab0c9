import { IMPORTS_REFUSALS } from '@ledger/imports';
import { LEDGER_REFUSALS } from '@ledger/ledger';
import { PROJECTIONS_REFUSALS } from '@ledger/projections';
import type { Rulebook } from '@ledger/rulebook';

/** The codes that the API adds to the rules'. */
const API_REFUSALS = [
  'admin-only',
  'bad-request',
  'body-too-large',
  'entry-exists',
  'founder-only',
  'has-forks',
  'headers-too-large',
  'history-changed',
  'internal-error',
  'invalid-json',
  'key-in-url',
  'missing-key',
  'no-room-for-tables',
  'no-signing-key',
  'outcome-unknown',
  'rate-limited',
  'request-timeout',
  'store-unavailable',
  'too-many-costly-requests',
  'too-many-failed-sign-ins',
  'too-many-forks',
  'too-many-streams',
  'too-many-to-import',
  'unknown-route',
] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    api: (typeof API_REFUSALS)[number];
  }
}

/** Every code that a server with this rulebook can answer with. */
export function listProblemCodes({ refusalCodes }: Rulebook): string[] {
  const codes = [refusalCodes, LEDGER_REFUSALS, PROJECTIONS_REFUSALS, IMPORTS_REFUSALS, API_REFUSALS];
  return [...new Set(codes.flat())].sort();
}
