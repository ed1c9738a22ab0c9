import { type Credential, Ledger } from '@ledger/ledger';
import {
  ADMIN,
  type CommandDescription,
  forbid,
  outOfScope,
  Refusal,
  Rulebook,
  unknown,
} from '@ledger/rulebook';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { getReply, type Request, getRequest, takeFromQuery } from '../http/fastify.js';
import { type AccessLevel, AllowScopedKeys, requiredAccess, Sends } from './access.js';
import { type Caller, mayTravel, type MemberCaller } from './caller.js';
import { CampaignContext } from './campaign-context.js';
import { readingAs } from './reading-as.js';

const isRead = ({ method }: Request) => method === 'GET' || method === 'HEAD';

function chooseCredential(request: Request, own: Credential): Credential {
  const takesAs = isRead(request) && request.params.campaign !== undefined;
  return takesAs ? readingAs(takeFromQuery(request, 'as'), own) : own;
}

function checkMayTravelInUrl(caller: Caller): void {
  if (mayTravel(caller)) return;
  const detail =
    "Only an observer's key, or an extra key that only reads, may travel in a URL, where logs and histories keep it. Use the Authorization header.";
  throw new Refusal('unidentified', 'key-in-url', detail);
}

function checkMemberMayUse(own: string, access: AccessLevel, campaignInPath = own): void {
  if (access === 'admin' || access === 'monitor')
    forbid('admin-only', 'This needs the admin key, which whoever runs the server has.');
  if (campaignInPath !== own)
    throw new Refusal(
      'unknown',
      'unknown-campaign',
      `Your key is for the campaign "${own}", and opens no other, except a fork that its GM has opened to the table.`,
    );
}

/**
 * Checks that the caller may use the route and the campaign in its path, and sets `request.campaignContext`. What a
 * member may do and see inside a campaign is for the rules and the viewer filter to say.
 */
@Injectable()
export class AuthorizationGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly ledger: Ledger,
    private readonly rulebook: Rulebook,
  ) {}

  canActivate(execution: ExecutionContext): boolean | Promise<boolean> {
    const request = getRequest(execution);
    const { caller } = request;
    if (!caller) return true;
    const access = requiredAccess(this.reflector, [execution.getHandler(), execution.getClass()]);
    const campaignInPath = request.params.campaign?.toLowerCase();
    checkMayTravelInUrl(caller);
    if (caller.kind === 'member') {
      checkMemberMayUse(caller.campaignId, access, campaignInPath);
      if (!isRead(request)) this.checkMayWrite(caller, execution);
      const credential = chooseCredential(request, caller.credential);
      request.campaignContext = new CampaignContext(caller, credential, getReply(execution));
      return true;
    }
    if (access === 'member')
      forbid('admin-does-not-play', "The admin key does not play. Use a member's key.");
    // An admin-only route does not load the campaign, so that one which fails to load can still be deleted.
    if (campaignInPath === undefined || access === 'admin') return true;
    return this.openForAdmin(campaignInPath, execution);
  }

  private checkMayWrite({ viewer }: MemberCaller, execution: ExecutionContext): void {
    const handler = execution.getHandler();
    if (viewer.commands && !this.reflector.get<boolean>(AllowScopedKeys.KEY, handler)) {
      if (viewer.keyOf === undefined) outOfScope(viewer.commands);
      forbid(
        'out-of-scope',
        "The original's key only reads and plays in a fork. Use the fork's own key for this.",
      );
    }
    const command = this.reflector.get(Sends, handler) as CommandDescription | undefined;
    if (command) this.rulebook.checkMaySend(command, viewer);
  }

  private async openForAdmin(id: string, execution: ExecutionContext): Promise<boolean> {
    const request = getRequest(execution);
    const campaign = (await this.ledger.find(id)) ?? unknown('campaign', id);
    request.campaignContext = new CampaignContext(
      { campaignId: id, origin: id, campaign, viewer: ADMIN },
      chooseCredential(request, () => ADMIN),
      getReply(execution),
    );
    return true;
  }
}
