import { CampaignClient } from './campaign-client.js';
import {
  type CallOptions,
  type ClientOptions,
  collect,
  Connection,
  type CreateOptions,
  idempotentPost,
} from './connection.js';
import type { Upload } from './imports.js';
import { asJsonWith, asNothing } from './responses.js';
import { listRuleSets, type RuleSetsOptions } from './rule-sets.js';
import type { DescribedRuleSet, FoundedCampaign, ListedCampaign, NewCampaign, Schemas } from './shapes.js';

export interface DeleteOptions extends CallOptions {
  /** The campaign's id again. */
  readonly confirm: string;
  /** What becomes of its forks. A campaign that has some is not deleted without it. */
  readonly forks?: 'delete' | 'keep' | undefined;
  /** With `forks: 'delete'`, the ids of those to keep. */
  readonly except?: readonly string[] | undefined;
}

/** A server, as one key sees it. */
export class LedgerClient {
  private readonly connection: Connection;

  constructor(options: ClientOptions) {
    this.connection = new Connection(options);
  }

  /** By default, the campaign that the key belongs to. A member's key also opens the forks that are open to their table. */
  campaign(id: string | undefined = this.connection.campaignOfKey): CampaignClient {
    if (!id) throw new TypeError("This is not a member's key, so name the campaign: campaign(id).");
    return new CampaignClient(this.connection, id);
  }

  /** Every campaign for the admin key, and its own for a member's. `forksOf` gives one's forks, and the forks of those. */
  listCampaigns({ forksOf, signal }: CallOptions & { readonly forksOf?: string | undefined } = {}): Promise<
    ListedCampaign[]
  > {
    return collect(
      this.connection.items<ListedCampaign>({ path: '/v1/campaigns', query: { forksOf }, signal }),
    );
  }

  /** The games and read models on the server, with the shapes of their views. */
  ruleSets(options?: RuleSetsOptions): Promise<DescribedRuleSet[]> {
    return listRuleSets(this.connection, options);
  }

  /** Where other people can reach the server: its `--public-url`, and with `--lan` its addresses on its networks. */
  addresses({ signal }: CallOptions = {}): Promise<Schemas['Addresses']> {
    return this.connection.call({ path: '/v1/addresses', signal }, asJsonWith('lan'));
  }

  /** Where other devices can reach a server that was started with `--lan`, the likeliest first. */
  async lanAddresses(options?: CallOptions): Promise<string[]> {
    return (await this.addresses(options)).lan;
  }

  /** The key that the server signs receipts with. */
  identity({ signal }: CallOptions = {}): Promise<Schemas['Identity']> {
    return this.connection.call({ path: '/v1/identity', signal }, asJsonWith('verifierKey'));
  }

  /** For the admin key. The answer holds the GM's key. */
  createCampaign(campaign: NewCampaign, options?: CreateOptions): Promise<FoundedCampaign> {
    return this.connection.call(
      { ...idempotentPost(options, campaign), path: '/v1/campaigns' },
      asJsonWith('key'),
    );
  }

  /** For the admin key: erases a campaign for good, and resolves once that is done. */
  async deleteCampaign(id: string, { confirm, forks, except = [], signal }: DeleteOptions): Promise<void> {
    const path = `/v1/campaigns/${encodeURIComponent(id)}`;
    const query = { confirm, forks, except: except.length > 0 ? except : undefined };
    const call = { method: 'DELETE', path, query, signal, noTimeout: true } as const;
    await this.connection.call(call, asNothing);
  }

  /** For the admin key: the store's automatic backups, newest first, and what went wrong if the last attempt failed. */
  backups({ signal }: CallOptions = {}): Promise<Schemas['Backups']> {
    return this.connection.call({ path: '/v1/backups', signal }, asJsonWith('items'));
  }

  /** For the admin key: makes a campaign from a whole export. */
  importCampaign(
    exported: Upload,
    { id, ...options }: CreateOptions & { readonly id?: string | undefined } = {},
  ): Promise<FoundedCampaign> {
    return this.connection.call(
      {
        ...idempotentPost(options),
        path: '/v1/imports',
        query: { id },
        upload: exported,
        noTimeout: true,
      },
      asJsonWith('key'),
    );
  }
}
