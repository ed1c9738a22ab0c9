/** The memory that one waiting stream uses. */
interface Reservation {
  readonly bytes: number;
  readonly since: number;
  readonly drop: () => void;
}

/** A healthy reader may keep its stream waiting this long, so a shorter wait is never cut. */
const GRACE_MS = 250;

/**
 * Limits the memory of all waiting streams together. A stream waits for a slow client, for the event loop, or in a
 * replay's pause. Past the limit, the streams that have waited longest are closed, and their clients resume from their
 * last id.
 */
export class MemoryLimit {
  /** Oldest first. */
  private readonly waiting = new Set<Reservation>();
  private bytes = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly now = () => performance.now(),
  ) {}

  /** Counts some bytes until the returned function is called. */
  reserve(bytes: number, drop: () => void): () => void {
    const reservation = { bytes, since: this.now(), drop };
    this.waiting.add(reservation);
    this.bytes += bytes;
    for (const oldest of this.waiting) {
      if (this.bytes <= this.maxBytes || reservation.since - oldest.since < GRACE_MS) break;
      this.release(oldest);
      oldest.drop();
    }
    return () => this.release(reservation);
  }

  private release(reservation: Reservation): void {
    if (this.waiting.delete(reservation)) this.bytes -= reservation.bytes;
  }
}
