import type { Entry } from '@ledger/client';
import type { Evidence, Memory, Sent } from '@ledger/witness';

export interface Start {
  readonly type: 'start';
  readonly url: string;
  readonly key: string;
  readonly fork: string | undefined;
  /** The stored memory, not yet validated. */
  readonly memory: unknown;
  /** The memory was another member's, who may see other entries than this one. */
  readonly checkAfresh: boolean;
  /** The user has accepted a changed history. */
  readonly accepted: boolean;
  /** What the page shows as it opens. */
  readonly entries: readonly Entry[];
}

/** What the page asks of its worker. */
export type Task =
  | { readonly type: 'catch-up' | 'recheck' | 'recheck-all' }
  | { readonly type: 'see'; readonly entries: readonly Entry[] }
  | { readonly type: 'prove'; readonly entry: Entry; readonly sent: Sent };

/** What the user asks of the worker. Each comes with a port for its `Answer`, and is not tried again. */
export type Question =
  { readonly type: 'words'; readonly seq: number } | { readonly type: 'compare'; readonly pasted: string };

export type Answer<Value = unknown> = { readonly value: Value } | { readonly reason: string };

/** What the worker tells the page. */
export type Report =
  | { readonly type: 'checking'; readonly share: number | undefined; readonly memory: Memory | undefined }
  | { readonly type: 'checked'; readonly memory: Memory | undefined }
  | { readonly type: 'stalled'; readonly reason: string }
  | { readonly type: 'changed'; readonly evidence: Evidence }
  | { readonly type: 'roll'; readonly seq: number; readonly proven: boolean };
