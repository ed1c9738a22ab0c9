import type { Evidence, Memory } from '@ledger/witness';
import { storedJson, type WhyUnsaved } from '../storage.js';

/** The rolls that one member has sent from this device. */
export interface OwnRolls {
  readonly proven: number;
  readonly unproven: number;
  /** The newest of them: each entry's number, and whether it is proven. */
  readonly newest: readonly (readonly [number, boolean])[];
}

export const NO_ROLLS: OwnRolls = { proven: 0, unproven: 0, newest: [] };
const MOST_ROLLS_MARKED = 500;

interface Remembered {
  /** Whose view of the entries was checked. */
  readonly member: string;
  readonly memory: Memory;
}

/** A receipt's third line is its position. */
const readPosition = (memory: Partial<Memory> | undefined) => Number(String(memory?.receipt).split('\n')[2]);

/**
 * What this browser remembers of one campaign. It is not filed under a key or a member, since a host could then wipe
 * it by handing out a new link. Several tabs may share it.
 */
export class DeviceMemory {
  private readonly remembered;
  private readonly alarmed;
  private readonly accepted;
  /** The stored memory's position at the start. If the witness is behind it, it was damaged and may be overwritten. */
  private readonly loadedPosition: number;
  /** When the user last accepted a changed history, as of when this tab opened. */
  readonly acceptedAt: string | undefined;

  constructor(private readonly campaign: string) {
    this.remembered = storedJson<Remembered>(`witness.${campaign}`);
    this.alarmed = storedJson<Evidence>(`witness.${campaign}.alarm`);
    this.accepted = storedJson<string>(`witness.${campaign}.accepted`);
    this.acceptedAt = this.accepted.get();
    this.loadedPosition = readPosition(this.load().memory);
  }

  get alarm(): Evidence | undefined {
    const evidence = this.alarmed.get();
    return evidence?.finding ? evidence : undefined;
  }

  /** Whether another tab has accepted a changed history since this one opened. */
  get isOutdated(): boolean {
    return this.accepted.get() !== this.acceptedAt;
  }

  /** Why the browser has not stored the newest memory or the alarm, if it has not. */
  get unsaved(): WhyUnsaved | undefined {
    return this.alarm ? this.alarmed.whyUnsaved() : this.remembered.whyUnsaved();
  }

  load(): Partial<Remembered> {
    return this.remembered.get() ?? {};
  }

  /** Saves a memory, unless another tab has saved one of a later position. */
  save(member: string, memory: Memory): void {
    if (this.isOutdated || this.alarm) return;
    const { memory: saved } = this.load();
    if (readPosition(saved) > readPosition(memory) && readPosition(saved) !== this.loadedPosition) return;
    this.remembered.set({ member, memory });
  }

  raise(evidence: Evidence): void {
    if (!this.isOutdated && !this.alarm) this.alarmed.set(evidence);
  }

  /** Forgets the old history, so that the next witness starts from the new one. */
  accept(): void {
    this.remembered.set(undefined);
    this.alarmed.set(undefined);
    this.accepted.set(new Date().toISOString());
  }

  rollsOf(member: string): OwnRolls {
    const stored = this.rolls(member).get();
    // Rolls are stored by entry number, so those from before a changed history was accepted are dropped.
    return Array.isArray(stored?.newest) && stored.acceptedAt === this.acceptedAt ? stored : NO_ROLLS;
  }

  /** `known` is what this tab has counted, which is all there is if the browser refuses storage. */
  addRoll(member: string, known: OwnRolls, seq: number, isProven: boolean): OwnRolls {
    const stored = this.rollsOf(member);
    const { proven, unproven, newest } = stored === NO_ROLLS ? known : stored;
    if (newest.some(([one]) => one === seq)) return { proven, unproven, newest };
    const rolls = {
      proven: proven + Number(isProven),
      unproven: unproven + Number(!isProven),
      newest: [...newest.slice(1 - MOST_ROLLS_MARKED), [seq, isProven] as const],
    };
    this.rolls(member).set({ ...rolls, acceptedAt: this.acceptedAt });
    return rolls;
  }

  private rolls(member: string) {
    return storedJson<OwnRolls & { acceptedAt: string | undefined }>(
      `witness.${this.campaign}.rolls.${member}`,
    );
  }
}
