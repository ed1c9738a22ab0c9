import type { Campaign, Credential } from '@ledger/ledger';
import type { Viewer } from '@ledger/rulebook';

interface PresentedKey {
  readonly key: string;
  readonly keyHash: string;
  /** Whether the key came as `access_token` in the URL, and not in a header. */
  readonly keyInUrl: boolean;
}

/** The holder of the admin key, or of the metrics key. */
interface OperatorCaller extends PresentedKey {
  readonly kind: 'admin' | 'monitor';
}

export interface MemberCaller extends PresentedKey {
  readonly kind: 'member';
  readonly campaignId: string;
  /** The id of the campaign that this one was forked from at first, or its own. */
  readonly origin: string;
  readonly campaign: Campaign;
  readonly credential: Credential;
  readonly viewer: Viewer;
}

/** Who sent a request. */
export type Caller = OperatorCaller | MemberCaller;

/** Such a key may go in a link, so strangers may come to hold it. */
export const onlyReads = ({ role, commands }: Viewer): boolean =>
  role === 'observer' || commands?.length === 0;

/** Whether a key came in a way that suits it. Logs keep URLs, so only a key that can send nothing may be in one. */
export const mayTravel = (caller: Caller): boolean =>
  !caller.keyInUrl || (caller.kind === 'member' && onlyReads(caller.viewer));

/** Whose limits a key spends. A member's keys that only read are counted apart, so that a link cannot shut them out. */
export const holderOf = (viewer: Viewer): string => (onlyReads(viewer) ? `${viewer.id} reading` : viewer.id);

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the authentication guard. It stays null on a route that needs no key. */
    caller: Caller | null;
  }
}
