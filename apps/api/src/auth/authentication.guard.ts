import {
  campaignOfKey,
  enterFork,
  hashKey,
  Ledger,
  memberWithCode,
  memberWithKey,
  noSuchKey,
} from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { resolveLimits } from '../config/options.js';
import { getRequest, type Request, takeFromQuery } from '../http/fastify.js';
import { RateLimit } from '../http/rate-limit.js';
import { type AccessLevel, requiredAccess } from './access.js';
import { type Caller, mayTravel, type MemberCaller } from './caller.js';
import { ServerKeys } from './server-keys.js';

function takeKey(request: Request): Pick<Caller, 'key' | 'keyInUrl'> {
  const { authorization } = request.headers;
  const token = takeFromQuery(request, 'access_token');
  const bearer = authorization === undefined ? undefined : /^bearer +(.+)$/i.exec(authorization.trim())?.[1];
  if (bearer !== undefined) return { key: bearer, keyInUrl: false };
  if (typeof token === 'string') return { key: token, keyInUrl: true };
  throw new Refusal(
    'unidentified',
    'missing-key',
    'Send your key in the header "Authorization: Bearer KEY".',
  );
}

/** Finds out whose key a request carries, and sets `request.caller`. */
@Injectable()
export class AuthenticationGuard implements CanActivate {
  /** Counts each address's requests with a wrong key. */
  private readonly failures: RateLimit;

  constructor(
    private readonly reflector: Reflector,
    private readonly ledger: Ledger,
    private readonly serverKeys: ServerKeys,
    @Inject(OPTIONS) options: ServerOptions,
  ) {
    const { signInLimit } = resolveLimits(options);
    this.failures = new RateLimit({
      amount: signInLimit,
      code: 'too-many-failed-sign-ins',
      cause: `This key is unknown, replaced or revoked, and your address has sent over ${signInLimit} such in a minute.`,
    });
  }

  async canActivate(execution: ExecutionContext): Promise<boolean> {
    const request = getRequest(execution);
    const access = requiredAccess(this.reflector, [execution.getHandler(), execution.getClass()]);
    if (access === 'none') return true;
    try {
      request.caller = await this.identify(request, access);
    } catch (error) {
      // Only wrong keys are limited, so that one stale tab cannot lock out the other players at the same address.
      if (error instanceof Refusal && error.code === 'unknown-key') this.failures.take(request.ip);
      throw error;
    }
    return true;
  }

  private async identify(request: Request, access: AccessLevel): Promise<Caller> {
    const { key, keyInUrl } = takeKey(request);
    const keyHash = hashKey(key);
    if (access === 'monitor' && !keyInUrl && this.serverKeys.isMonitor(keyHash))
      return { kind: 'monitor', key, keyHash, keyInUrl };
    if (this.serverKeys.isAdmin(keyHash)) return { kind: 'admin', key, keyHash, keyInUrl };

    const campaignId = campaignOfKey(key);
    const campaign = campaignId ? await this.ledger.find(campaignId) : undefined;
    if (!campaign) throw noSuchKey();
    const credential = access === 'code' ? memberWithCode(keyHash) : memberWithKey(keyHash);
    const viewer = await campaign.identify(credential);
    const origin = campaign.forkOrigin ?? campaignId;
    const caller = { key, keyHash, keyInUrl, campaignId, origin, campaign, credential, viewer };
    return this.inCampaign(request.params.campaign?.toLowerCase(), { kind: 'member', ...caller });
  }

  /** A member's key also opens the forks that are open to their table. Any other campaign is refused by the next guard. */
  private async inCampaign(id: string | undefined, caller: MemberCaller): Promise<MemberCaller> {
    if (id === undefined || id === caller.campaignId || !mayTravel(caller)) return caller;
    const fork = await enterFork(this.ledger, caller.campaign, caller.credential, id);
    if (!fork) return caller;
    return { ...caller, ...fork, campaignId: id, viewer: fork.credential(fork.campaign.aggregate.head) };
  }
}
