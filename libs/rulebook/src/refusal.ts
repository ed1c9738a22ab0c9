import { sightOf, type Viewer } from './audience.js';
import type { Noun, RefusalCode } from './refusal-codes.js';

export interface FieldError {
  readonly field: string;
  readonly message: string;
}

/** Why a request was turned down. The API maps each kind to one HTTP status. */
export type RefusalKind =
  | 'malformed'
  | 'unidentified'
  | 'forbidden'
  | 'unknown'
  | 'against-the-rules'
  | 'too-large'
  | 'key-reused'
  | 'too-fast'
  | 'unavailable';

export interface Particulars {
  readonly errors?: readonly FieldError[];
  readonly blockers?: readonly number[];
  readonly head?: number;
  readonly line?: number;
  readonly entry?: number;
  readonly retryAfter?: number;
}

/** A request turned down for a stated cause. Its sender reads the message, so it must hold no secret. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    readonly code: RefusalCode,
    detail: string,
    readonly particulars: Particulars = {},
  ) {
    super(detail);
  }
}

/** Refuses an action that the rules or the present state do not allow. Typing a field of `unless` may lift the refusal. */
export function refuse(
  code: RefusalCode,
  detail: string,
  { unless }: { unless?: readonly string[] } = {},
): never {
  const refusal = new Refusal('against-the-rules', code, detail);
  throw unless ? new MissingField(unless, refusal) : refusal;
}

/** A refusal that rests on something its sender may not know. */
export class SecretRefusal extends Refusal {}

/**
 * Refuses an action for a reason that the sender can learn only by trying it. An offer calls the action allowed, so
 * this must come after every open refusal, every quote and all the dice asked for: what it skipped would betray it.
 */
export function refuseInSecret(code: RefusalCode, detail: string): never {
  throw new SecretRefusal('against-the-rules', code, detail);
}

/** Refuses an action that is not the sender's to take. */
export function forbid(code: RefusalCode, detail: string): never {
  throw new Refusal('forbidden', code, detail);
}

const noSuch = (kind: Noun, id: string | number) =>
  `There is no ${kind} "${id}" that you know of. Check the id.`;

/** Refuses a reference to something that does not exist or is hidden from the sender; the two read alike. */
export function unknown(kind: Noun, id: string | number): never {
  throw new Refusal('unknown', `unknown-${kind}`, noSuch(kind, id));
}

/** Something that only the GM knows of. Anyone else is told just what {@link unknown} tells, and the GM why. */
export class KnownOnlyToGm extends Refusal {
  constructor(
    kind: Noun,
    id: string,
    readonly detailForGm: string,
  ) {
    super('unknown', `unknown-${kind}`, noSuch(kind, id));
  }
}

/** A rule words its refusal for the member who sends the command, whose key may be allowed to know less. */
export function asToldTo(sender: Viewer, refusal: Refusal): Refusal {
  const { kind, code } = refusal;
  if (refusal instanceof KnownOnlyToGm && sightOf(sender).role === 'gm')
    return new Refusal(kind, code, refusal.detailForGm);
  if (kind !== 'against-the-rules' || sender.reads !== 'public') return refusal;
  const cause = code.replaceAll('-', ' ');
  return new Refusal(
    kind,
    code,
    `The rules refuse this: ${cause}. This key reads no secrets, so it is told no more.`,
  );
}

export function malformed(errors: readonly FieldError[]): Refusal {
  const detail = errors
    .map(({ field, message }) => `${field} ${message}`.replace(/(?<![.?])$/, '.'))
    .join(' ');
  return new Refusal('malformed', 'invalid-input', detail, { errors });
}

/** Refuses a field that is wrong, or needed, only beside another. The message continues the field's name. */
export function badField(field: string, message: string): never {
  throw malformed([{ field, message }]);
}

/** A refusal that any one of some optional fields may lift, which the search for a completion must know. */
export class MissingField extends Refusal {
  constructor(
    readonly anyOf: readonly string[],
    { kind, code, message, particulars }: Refusal,
  ) {
    super(kind, code, message, particulars);
  }
}

/** As {@link badField}, where any one of several fields would do. The message continues the name of the first. */
export function needsOneOf(fields: readonly [string, ...string[]], message: string): never {
  throw new MissingField(fields, malformed([{ field: fields[0], message }]));
}
