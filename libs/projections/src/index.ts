import { type Projection, search } from '@ledger/ledger';
import { audit } from './audit/audit.js';
import { balances } from './balances/balances.js';
import { dice } from './dice/dice-stats.js';
import { luck } from './dice/luck.js';
import { sessions } from './sessions/sessions.js';

/** The projections that a server keeps up in the background. */
export const PROJECTIONS: readonly Projection[] = [search, balances, sessions, dice, luck, audit];

export { AUDIT_KINDS, type AuditKind, AuditLine } from './audit/audit-line.js';
export { listAudit } from './audit/list-audit.js';
export { findAccount } from './balances/accounts.js';
export { type BalanceChange, eventsWithChanges, type EventWithChanges } from './balances/balance-changes.js';
export { findEventsWithChanges } from './balances/find-changes.js';
export { listSeries, seriesCursor, SeriesPoint } from './balances/series.js';
export { listStatement, PROJECTIONS_REFUSALS, StatementLine } from './balances/statement.js';
export { declaredProjection, grouping, matchesRow, totalsOrder } from './declared.js';
export { DiceStats, diceStats } from './dice/dice-stats.js';
export { FaceCount, faceCounts } from './dice/face-counts.js';
export { Luck, luckStats } from './dice/luck.js';
export { asRoll } from './dice/rolls.js';
export { findLoggedRolls, type LoggedRoll } from './dice/logged-rolls.js';
export { plain, typed } from './sessions/markdown.js';
export { listMoments, Moment } from './sessions/moments.js';
export { writeRecap } from './sessions/recap.js';
export { Recap, showRecap } from './sessions/recap-view.js';
export { listSessions, Session, showSession } from './sessions/sessions.js';
