export class WrongRevision extends Error {
  constructor(stream: string, expectedRevision: number) {
    super(`Stream ${stream} is not at revision ${expectedRevision}.`);
  }
}

/** The store did not do what was asked, and is certain not to. */
export class StoreUnavailable extends Error {}

/** An append got no definite answer. Sending it again, unchanged, is safe. */
export class OutcomeUnknown extends Error {}

/** The store cannot be opened. The message is one line for the operator, and holds no password. */
export class CannotOpenStore extends Error {}
