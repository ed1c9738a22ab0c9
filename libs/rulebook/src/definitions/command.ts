import type { CommandInput } from '../input/command-input.js';
import type { Input, InputClass } from '../input/field.js';
import type { CommandContext } from '../deciding/context.js';
import type { Keyed } from '../keyed.js';
import { forbid, Refusal } from '../refusal.js';
import type { AuditMark, RecordedEvent } from './event.js';
import type { RuleChange, Rules } from './rule-change.js';

/** Who may send a command. The GM may send them all. */
export interface Sender<I> {
  /** The least role. `admin` marks a command that only the ledger's own routes send. */
  readonly role: 'gm' | 'player' | 'admin';
  /** Refuses a player for whom this input is out of bounds. */
  check?(input: I, context: CommandContext): void;
}

export const theGm: Sender<unknown> = { role: 'gm' };
export const anyPlayer: Sender<unknown> = { role: 'player' };

/** Players choose what their characters do, and the GM alone prices and judges it. `false` and `[]` give nothing. */
export function checkGmGives(
  { sender }: Pick<CommandContext, 'sender'>,
  fields: Record<string, unknown>,
): void {
  if (sender.role === 'gm') return;
  for (const [field, value] of Object.entries(fields)) {
    const empty = value === undefined || value === false || (Array.isArray(value) && value.length === 0);
    if (!empty) forbid('gm-only', `Only the GM may give ${field}. Leave it out, or have the GM send this.`);
  }
}

export interface CommandDescription<I = object> {
  readonly name: string;
  readonly summary: string;
  readonly input: InputClass<I & CommandInput>;
  readonly sender: Sender<Input<I>>;
  /**
   * Its sender may undo it while it is the latest entry, unless that entry drew or disclosed something. It must
   * tell its sender nothing new, and who sent it must be no secret, since an undo is public.
   */
  readonly retractable?: boolean;
  /** The audit lists its entries for whoever sees them whole. Mark every way that a GM has to set things right. */
  readonly audit?: AuditMark;
  /**
   * The fields that it seals from the GM. A GM holds the sender's key too, so no answer to a repeat under one
   * Idempotency-Key may depend on them.
   */
  readonly sealedFields?: readonly string[];
  /**
   * It writes words that `ledger.redact` can erase: these fields of its input, and the remark `note`. It draws nothing, and
   * puts each of them in an event, as it was sent and under the same name. A redaction erases every event that has one
   * of them, so such an event must change no state.
   */
  readonly redactable?: readonly string[];
  /** Outside undo, like members and session boundaries. */
  readonly permanent?: boolean;
  /** Sent by a route of its own, not through `/commands`. */
  readonly internal?: boolean;
  /** An extra key may send it about itself, whichever commands the key is limited to. */
  readonly aboutOwnKey?: boolean;
  /** From this change on it cannot be sent, and stays only so that old entries can be decided again. */
  readonly removedBy?: RuleChange;
}

export interface Command<I = object> extends CommandDescription<I> {
  readonly defines: 'command';
  /** Refuses, or emits at least one event. The same state, input and seeds always give the same events. */
  decide(input: Input<I>, context: CommandContext): void;
}

export function command<I extends object>(definition: Omit<Command<I>, 'defines'>): Command<I> {
  return { defines: 'command', ...definition };
}

export function checkNotRemoved({ name, removedBy }: CommandDescription, rules: Rules): void {
  if (removedBy && rules.has(removedBy))
    throw new Refusal('unknown', 'unknown-command', `The command "${name}" is gone. ${removedBy.summary}.`);
}

/** What a reaction adds once the command has been decided, given the command's own events. */
export type FollowUp = (events: readonly RecordedEvent[]) => void;

export interface Reaction {
  readonly defines: 'reaction';
  readonly to: string;
  prepare(input: object, context: CommandContext): FollowUp | undefined;
}

/**
 * Lets a rule set add to another's command, in the same entry. `prepare` runs before the command, so that it can
 * refuse and ask for dice while nothing has been drawn. Another game's command is given by its name, and its input is
 * then as the API describes it.
 */
export function reaction<I extends object = Keyed<unknown>>(
  to: Command<I> | string,
  prepare: (input: Input<I>, context: CommandContext) => FollowUp | undefined,
): Reaction {
  return { defines: 'reaction', to: typeof to === 'string' ? to : to.name, prepare };
}
