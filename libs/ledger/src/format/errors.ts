import { Refusal } from '@ledger/rulebook';

/** The codes that the ledger adds to the rules'. */
export const LEDGER_REFUSALS = [
  'already-redacted',
  'already-undone',
  'before-the-beginning',
  'blocked',
  'busy',
  'campaign-damaged',
  'entry-in-original',
  'entry-too-large',
  'erasure-unfinished',
  'idempotency-key-reused',
  'key-not-recoverable',
  'key-not-for-fork',
  'newer-format',
  'no-room-for-import',
  'not-correctable',
  'not-disclosable',
  'not-in-fork',
  'not-redactable',
  'not-retractable',
  'not-undoable',
  'not-yours-to-redact',
  'nothing-sealed',
  'original-sealed',
  'nothing-to-redo',
  'nothing-to-undo',
  'partial-export',
  'redacted-since',
  'sealed-from-gm',
  'server-outdated',
  'stale',
  'too-far-back',
  'unknown-campaign',
  'unknown-entry',
  'unknown-fork',
  'unknown-key',
  'unknown-session',
  'unreadable-export',
  'unsound-export',
] as const;

declare module '@ledger/rulebook' {
  interface RefusalCodes {
    ledger: (typeof LEDGER_REFUSALS)[number];
  }
}

/** A stored event that cannot be read or folded. */
export class DamagedEvent extends Error {
  constructor(
    readonly seq: number,
    what: string,
    options?: ErrorOptions,
  ) {
    super(`Stored event ${seq} ${what}.`, options);
  }
}

export function damaged({ message, seq }: DamagedEvent): Refusal {
  return new Refusal(
    'unavailable',
    'campaign-damaged',
    `${message} The campaign's /verification says more; whoever runs the server can restore it from a backup.`,
    { entry: seq },
  );
}

/** The store holds something that a later release wrote. Nothing is wrong with it, but this release cannot read it. */
export class ServerOutdated extends Refusal {
  constructor(what: string) {
    super(
      'unavailable',
      'server-outdated',
      `This server is out of date: a later release has written ${what}. Nothing is lost. Upgrade the server.`,
    );
  }
}
