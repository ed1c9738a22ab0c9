import {
  addMember,
  addWebhook,
  ADMIN,
  campaign,
  closeFork,
  deleteExtraKey,
  deleteWebhook,
  extraKeyIdAt,
  findExtraKey,
  issueExtraKey,
  lookup,
  openFork,
  redeemCode,
  Refusal,
  replaceKey,
  revokeMember,
  usingKey,
  webhookIdAt,
} from '@ledger/rulebook';
import type { EventStore } from '@ledger/store';
import { type Credential, noSuchKey } from '../aggregate/head.js';
import type { Campaign } from '../campaigns/campaign.js';
import { firstSeqOf, type PrivateMetadata, type SaltedCommand, viaOf } from '../format/entry.js';
import { parseMetadata } from '../format/records.js';
import { recordsFrom } from '../log/streams.js';

const GRANTS = [addMember, replaceKey, issueExtraKey, redeemCode, addWebhook, openFork];
const ENDINGS = [revokeMember, deleteExtraKey, deleteWebhook, closeFork];

/** An entry that changed who can read or play a campaign. */
export interface AccessChange {
  readonly first: number;
  readonly command: SaltedCommand;
  readonly private: PrivateMetadata;
}

/** Each record is read by itself, so that a damaged one hides no revocation after it. */
export async function readAccessChanges(
  store: EventStore,
  stream: string,
  after: number,
): Promise<AccessChange[]> {
  const names = new Set([...GRANTS, ...ENDINGS].map(({ name }) => name));
  const changes: AccessChange[] = [];
  for await (const records of recordsFrom(store, stream, after)) {
    for (const { entry, private: own = {} } of records.map(parseMetadata))
      if (entry?.command && names.has(entry.command.name))
        changes.push({ first: entry.first, command: entry.command, private: own });
  }
  return changes;
}

/** What tells a key or a webhook from every other, in any copy of the store. */
const secretOf = ({ private: { key, webhook } }: AccessChange) => key?.hash ?? JSON.stringify(webhook);

/** The id of the member, extra key or webhook that a change made. */
function idMadeBy({ first, command: { name }, private: { key } }: AccessChange): string | undefined {
  if (name === addMember.name) return key?.member;
  if (name === issueExtraKey.name) return extraKeyIdAt(first);
  return name === addWebhook.name ? webhookIdAt(first) : undefined;
}

/** Says that there is nothing left to end. */
const isGone = ({ kind, code }: Refusal) => kind === 'unknown' || code === 'fork-not-open';

/**
 * Sends a restored campaign the changes of access that it has lost, in their order and from their senders. So the rules
 * end the same keys again, with all that was made with them. A key keeps its hash, and so its link.
 */
export class AccessReplay {
  /** Ids come from entries' numbers and from names, so one may be another here, or null if it could not be made. */
  private readonly ids = new Map<string, string | null>();

  constructor(
    private readonly restored: Campaign,
    /** Those that it has had itself since the histories parted. An earlier restore may have given both the same. */
    private readonly ownChanges: readonly AccessChange[],
  ) {}

  /** Says whether it appended anything. */
  async send(change: AccessChange): Promise<boolean> {
    const secret = secretOf(change) as string | undefined;
    const same = secret === undefined ? undefined : this.ownChanges.find((own) => secretOf(own) === secret);
    let made = same;
    try {
      made ??= await this.submit(change);
      return made !== undefined && !same;
    } finally {
      const id = idMadeBy(change);
      if (id !== undefined) this.ids.set(id, (made && idMadeBy(made)) ?? null);
    }
  }

  private async submit(change: AccessChange): Promise<AccessChange | undefined> {
    const { key, webhook } = change.private;
    const isNamed = ({ name }: { name: string }) => name === change.command.name;
    const grant = GRANTS.find(isNamed);
    const [command, input] = [grant ?? ENDINGS.find(isNamed), this.inputHere(change)];
    if (!command || !input) return undefined;
    try {
      const { entry } = await this.restored.submit({
        command,
        input,
        credential: this.senderOf(change.command, { mustStand: grant !== undefined }),
        key: key && { hash: key.hash, salt: key.salt },
        webhook,
        evenIfRulesMissing: true,
      });
      return { first: firstSeqOf(entry), command: entry.command, private: entry.private ?? {} };
    } catch (error) {
      if (error instanceof Refusal && isGone(error)) return undefined;
      throw error;
    }
  }

  /** It is undefined if the input names something that could not be made here. */
  private inputHere(change: AccessChange): object | undefined {
    const { via: _via, ...input } = change.command.input as Record<string, unknown>;
    for (const field of ['member', 'key', 'webhook']) {
      const id = input[field];
      if (typeof id === 'string' && (input[field] = this.idHere(id)) === null) return undefined;
    }
    if (change.command.name !== addMember.name) return input;
    const { id: _id, ...member } = input;
    const id = idMadeBy(change) ?? '';
    return lookup(campaign.of(this.restored.aggregate.head.state).members, id) ? member : { ...member, id };
  }

  private idHere(id: string): string | null {
    const here = this.ids.get(id);
    return here === undefined ? id : here;
  }

  /** A key that has ended here grants nothing. What it ended stays ended. */
  private senderOf(command: SaltedCommand, { mustStand }: { mustStand: boolean }): Credential {
    const via = viaOf(command);
    return ({ state }) => {
      if (command.by === ADMIN.id) return ADMIN;
      const member = lookup(campaign.of(state).members, this.idHere(command.by) ?? '');
      const extra = via === undefined ? undefined : findExtraKey(state, this.idHere(via) ?? '');
      if (!member || (mustStand && (member.revoked || (via !== undefined && !extra)))) throw noSuchKey();
      return extra ? usingKey(member, extra) : member;
    };
  }
}
