import type { ResolveAlias } from '@ledger/rulebook';
import type { Reader } from './reader.js';

/** Reads the aliases in a path or a query. While a campaign is unsealed, everyone may give the GM's. */
export function readerAliases({ rulebook, history, viewerFilter: { head, viewer } }: Reader): ResolveAlias {
  const isUnsealed = history.unsealings.showsView(head.seq);
  return rulebook.aliasesFor(head.state, isUnsealed ? { id: viewer.id, role: 'gm' } : viewer);
}
