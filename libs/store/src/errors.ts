export class WrongRevision extends Error {
  constructor(stream: string, expectedRevision: number) {
    super(`Stream ${stream} is not at revision ${expectedRevision}.`);
  }
}

/** The stream has been deleted, for good. */
export class StreamDeleted extends Error {
  constructor(readonly stream: string) {
    super(`Stream ${stream} has been deleted.`);
  }
}

/** For a `catch` that takes a deleted stream for an empty one. */
export function ignoreDeleted(error: unknown): undefined {
  if (!(error instanceof StreamDeleted)) throw error;
}

/** The store did not do what was asked, and is certain not to. */
export class StoreUnavailable extends Error {}

/** The store's file has been removed or replaced while it was open. No wait mends that. */
export class StoreLost extends StoreUnavailable {}

/** An append got no definite answer. Sending it again, unchanged, is safe. */
export class OutcomeUnknown extends Error {}

/** The store cannot be opened. The message is one line for the operator, and holds no password. */
export class CannotOpenStore extends Error {}
