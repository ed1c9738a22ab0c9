import {
  ADMIN,
  campaign,
  findExtraKey,
  findOpenFork,
  forbid,
  lookup,
  memberOf,
  type OpenFork,
  Refusal,
  type State,
  type Viewer,
} from '@ledger/rulebook';
import { ignoreDeleted } from '@ledger/store';
import type { Credential } from '../aggregate/head.js';
import type { Campaign } from '../campaigns/campaign.js';
import type { Ledger } from '../campaigns/ledger.js';

/**
 * A second device's key does as well as the first. A bot's was meant for one campaign, and one that a GM issued would play
 * in the fork with nothing to tell it from the member's own.
 */
function checkOwnKey(original: State, { id, via, commands }: Viewer): void {
  const extra = via === undefined ? undefined : findExtraKey(original, via);
  if (commands || (extra && (extra.by !== id || extra.madeWith !== undefined)))
    forbid(
      'key-not-for-fork',
      'This extra key is limited, or was not made with your own link, so it opens no fork. Use your own link.',
    );
}

/** Whether a member's key came only through the admin and the fork's own GMs. Whoever hands out a key could keep it. */
function hasTrustedKey({ members, by, keysFrom }: OpenFork, fork: State, member: string): boolean {
  return (lookup(keysFrom, member) ?? []).every((issuer) =>
    members.includes(issuer) ? !memberOf(fork, issuer).revoked : issuer === by || issuer === ADMIN.id,
  );
}

/** Someone who joined after the fork branched off watches it. Their id may be someone else's there. */
function seatIn(fork: State, open: OpenFork, id: string): Viewer {
  const member = open.members.includes(id) ? memberOf(fork, id) : undefined;
  if (member?.revoked) forbid('not-in-fork', 'You have been removed from this fork.');
  return member && hasTrustedKey(open, fork, id) ? member : { id, role: 'observer', reads: 'public' };
}

/**
 * Who a key of the original is in a fork that is open to the table. It sends commands, and makes nothing that would
 * outlast it or take another member's place: no keys, members, webhooks or forks.
 */
function inForkOf({ aggregate }: Campaign, own: Credential): Credential {
  const credential: Credential = ({ state: fork }) => {
    aggregate.checkReadable();
    const { state: original } = aggregate.head;
    const viewer = own(aggregate.head);
    const open = findOpenFork(original, campaign.of(fork).id);
    if (!open) throw new Refusal('unknown', 'unknown-campaign', 'This fork is no longer open to the table.');
    checkOwnKey(original, viewer);
    const keyOf = { campaign: campaign.of(original).id, name: memberOf(original, viewer.id).name };
    return { ...seatIn(fork, open, viewer.id), commands: ['*'], keyOf };
  };
  return Object.assign(credential, { dependsOn: aggregate });
}

/** A fork, with the credential that a key of its original has there. It gives nothing unless the fork is open to the table. */
export async function enterFork(ledger: Ledger, original: Campaign, own: Credential, id: string) {
  await original.aggregate.refresh();
  const fork = findOpenFork(original.aggregate.head.state, id) && (await ledger.find(id));
  const entered = fork && { campaign: fork, credential: inForkOf(original, own) };
  return fork?.aggregate.refresh().then(() => entered, ignoreDeleted);
}
