import { randomUUID } from 'node:crypto';
import {
  ADMIN,
  campaign,
  type CommandDescription,
  FIRST_GM,
  gamesNamedBy,
  given,
  type Member,
  newId,
  readInput,
  type State,
  unknown,
} from '@ledger/rulebook';
import { StreamDeleted } from '@ledger/store';
import { KeyedLock } from '../concurrency/lock.js';
import type { Entry } from '../format/entry.js';
import { copyHistory } from '../log/copy.js';
import type { Credential } from '../aggregate/head.js';
import { fingerprint, type Fingerprint, idempotencyKeyReused } from '../aggregate/idempotency.js';
import type { Dependencies } from '../aggregate/aggregate.js';
import { Campaign } from './campaign.js';
import { type Catalogue, idTaken, sweptUp } from './catalogue.js';
import { type Idempotency, issueKey, recoverKey } from './keys.js';
import { redactAsAdmin } from './redactor.js';

/** How a campaign comes to be: an optional copied history, and the command whose entry gives it seeds and a key. */
export interface NewCampaign {
  readonly wanted: { readonly id?: string | undefined; readonly name: string };
  readonly history?: AsyncIterable<Entry>;
  readonly command: CommandDescription;
  readonly sender: Credential;
  readonly input: (id: string) => object;
}

export interface CreatedCampaign {
  readonly id: string;
  readonly name: string;
  /** A GM's key. */
  readonly key: string;
  /** An earlier request with the same Idempotency-Key made it. */
  readonly replayed: boolean;
}

/** A request to create, fork or import a campaign. */
export interface CampaignRequest {
  /** Who asks, and by which route. An Idempotency-Key counts only within its scope. */
  readonly scope: string;
  /** What tells this request from another with the same Idempotency-Key. */
  readonly content: object;
  readonly idempotency: Idempotency | undefined;
  /** Checks the request, and says what to make. It is not called for a request that was served before. */
  prepare(): NewCampaign | Promise<NewCampaign>;
}

interface Retryable {
  readonly idempotency: Idempotency;
  readonly fingerprint: Fingerprint;
}

/** A GM of a campaign, and this one if possible. There is always one. */
export function chooseGm(state: State, preferred?: string): Member {
  const gms = Object.values(campaign.of(state).members).filter(
    ({ role, revoked }) => role === 'gm' && !revoked,
  );
  return gms.find(({ id }) => id === preferred) ?? gms[0] ?? unknown('member', FIRST_GM);
}

/** Makes new campaigns: at most one for each Idempotency-Key, however often and to whichever server it is sent. */
export class CampaignFactory {
  private readonly reservedIds = new Set<string>();
  private readonly requestsInHand = new KeyedLock();

  constructor(
    private readonly dependencies: Dependencies,
    private readonly catalogue: Catalogue,
    private readonly onCreated: (id: string, created: Campaign, isCopy: boolean) => Promise<void>,
  ) {}

  async isFree(id: string): Promise<boolean> {
    await this.catalogue.refresh();
    return !this.isTaken(id);
  }

  async checkFree(id: string): Promise<void> {
    if (!(await this.isFree(id))) idTaken(id);
  }

  /** An empty campaign. */
  create(body: unknown, idempotency?: Idempotency): Promise<CreatedCampaign> {
    const { createCampaign: command, newCampaignInput, defaultGames, outside } = this.dependencies.rulebook;
    const content = readInput(newCampaignInput, body);
    // The default is recorded, so that the entry is decided the same once a later release has more rule sets.
    const chosen = { rulesets: defaultGames, ...content };
    const input = { ...chosen, ...given({ versions: outside.toAdopt(gamesNamedBy(chosen), {}) }) };
    return this.createOnce({
      scope: command.name,
      content,
      idempotency,
      prepare: () => ({ wanted: input, command, input: (id) => ({ ...input, id }), sender: () => ADMIN }),
    });
  }

  async createOnce(request: CampaignRequest): Promise<CreatedCampaign> {
    const { scope, content, idempotency } = request;
    if (!idempotency) return this.make(await request.prepare());
    const retryable = { idempotency, fingerprint: fingerprint(scope, idempotency.key, '', content) };
    return this.requestsInHand.run(retryable.fingerprint.key, async () => {
      await this.catalogue.refresh();
      try {
        return this.madeBy(retryable) ?? (await this.make(await request.prepare(), retryable));
      } catch (error) {
        // Another server may have served the same request meanwhile, and taken the id that it asks for.
        const made = this.madeBy(retryable);
        if (made) return made;
        throw error;
      }
    });
  }

  private isTaken(id: string): boolean {
    return this.catalogue.known.isTaken(id) || this.reservedIds.has(id);
  }

  private madeBy({ idempotency, fingerprint }: Retryable): CreatedCampaign | undefined {
    const made = this.catalogue.known.madeBy(fingerprint);
    if (!made) return undefined;
    if (made.idempotency.request !== fingerprint.request) throw idempotencyKeyReused();
    return { id: made.id, name: made.name, key: recoverKey(made.id, made.key, idempotency), replayed: true };
  }

  private async make(
    { wanted, history, command, sender, input }: NewCampaign,
    retryable?: Retryable,
  ): Promise<CreatedCampaign> {
    await this.catalogue.refresh();
    const { known } = this.catalogue;
    // Those still being made count too, or namesakes made at once would get one number and ever longer suffixes.
    const number = known.size + this.reservedIds.size + 1;
    const id = newId('campaign', wanted, number, (id) => this.isTaken(id));
    this.reservedIds.add(id);
    const stream = `campaign-${randomUUID()}`;
    try {
      const erased = history ? await copyHistory(this.dependencies.store, stream, history) : [];
      const created = await Campaign.open(this.dependencies, stream, { creating: true });
      const { head } = created.aggregate;
      const { key, stored } = issueKey(id, retryable?.idempotency);
      const member = history ? chooseGm(head.state, sender(head).id).id : FIRST_GM;
      await created.submit({
        command,
        input: input(id),
        credential: sender,
        key: { hash: stored.hash, member },
      });
      // A fork from between a note and its redaction has the erased note, and needs an entry that names it.
      for (const entry of erased) await redactAsAdmin(created, entry);
      const { name } = campaign.of(created.aggregate.head.state);
      await this.catalogue.add(
        { id, stream, name },
        retryable && { idempotency: retryable.fingerprint, key: stored },
      );
      const rival = retryable && !known.findLatest(stream) ? this.madeBy(retryable) : undefined;
      if (!rival) await this.onCreated(id, created, history !== undefined);
      return rival ?? { id, name, key, replayed: false };
    } catch (error) {
      throw error instanceof StreamDeleted && error.stream === stream ? sweptUp() : error;
    } finally {
      this.reservedIds.delete(id);
      // If the store is away, a later sweep finds the stream.
      if (!known.findLatest(stream)) this.abandon(stream).catch(() => undefined);
    }
  }

  private async abandon(stream: string): Promise<void> {
    if (await this.dependencies.store.readLast(stream)) await this.catalogue.abandon(stream);
  }
}
