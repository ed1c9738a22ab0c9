import type { CommandDescription } from '@ledger/rulebook';
import { Reflector } from '@nestjs/core';

/**
 * Whose key a route takes. `member` is a member of the campaign in the path, `any` is the admin or a member of any
 * campaign, `monitor` is the admin key or the metrics key, and `code` is the code for an extra key.
 */
export type AccessLevel = 'none' | 'any' | 'admin' | 'member' | 'member-or-admin' | 'monitor' | 'code';

/** Sets whose key a controller or a route takes. The default is `member`. */
export const Access = Reflector.createDecorator<AccessLevel>();

/** Names the command that a route sends, so that the guard can refuse a member who may not send it. */
export const Sends = Reflector.createDecorator<CommandDescription>();

/**
 * Opens a write to scoped keys, which are those issued with a list of `commands`. They may make any GET. Other routes
 * are closed to them, so that a new route which writes need not remember to refuse them.
 */
export const AllowScopedKeys = Reflector.createDecorator<undefined, true>({ transform: () => true });

/** `targets` are a handler and its controller. */
export function requiredAccess(
  reflector: Reflector,
  targets: Parameters<Reflector['getAll']>[1],
): AccessLevel {
  return reflector.getAllAndOverride<AccessLevel | undefined>(Access.KEY, targets) ?? 'member';
}
