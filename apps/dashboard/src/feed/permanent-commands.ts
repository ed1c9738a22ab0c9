/**
 * The commands that undo cannot reach, so that the Undo button can pass over their entries. Most have routes of their
 * own and are not in `GET /commands`, so a test holds this list to the rulebook.
 */
export const PERMANENT_COMMANDS: readonly string[] = [
  'campaign.archive',
  'campaign.create',
  'campaign.fork',
  'campaign.import',
  'ledger.disclose',
  'ledger.redo',
  'ledger.spend-seeds',
  'ledger.undo',
  'member.add',
  'member.delete-key',
  'member.issue-key',
  'member.replace-key',
  'member.revoke',
  'session.end',
  'session.start',
  'webhook.add',
  'webhook.delete',
  'webhook.resume',
];
