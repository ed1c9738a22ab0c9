/** The rules version of the first release. Every later version is the one before it plus some changes. */
export const FIRST_RULES = 1;

/**
 * A change to a released rule. Old entries are decided again by every verification and undo, so the old rule stays
 * in the code, and asks `rules.has(change)` at the one place where the two differ.
 */
export interface RuleChange {
  readonly defines: 'change';
  readonly name: string;
  /** The rules version that brought it. A game from outside the server counts its own versions, from 1. */
  readonly since: number;
  /** What happens from then on, in a sentence for a GM. */
  readonly summary: string;
}

export function ruleChange(definition: Omit<RuleChange, 'defines'>): RuleChange {
  return { defines: 'change', ...definition };
}

/** The rules as they stood in one version. */
export class Rules {
  constructor(
    readonly version: number,
    /** The version that a change's `since` is compared with. A game from outside the server has its own. */
    private readonly versionFor: (change: RuleChange) => number = () => version,
  ) {}

  has(change: RuleChange): boolean {
    return this.versionFor(change) >= change.since;
  }

  /** Whether a command or a type of event is still part of these rules. */
  keeps({ removedBy }: { readonly removedBy?: RuleChange }): boolean {
    return !removedBy || !this.has(removedBy);
  }
}
