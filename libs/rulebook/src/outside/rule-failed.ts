import type { RuleSet } from '../definitions/rule-set.js';
import { Refusal } from '../refusal.js';

/** An outside rule set has thrown, or has broken a rule that all must keep. The cause may hold a secret, so only the log has it. */
export class RuleFailed extends Refusal {
  readonly game: string;

  constructor({ name, title }: Pick<RuleSet, 'name' | 'title'>) {
    super(
      'against-the-rules',
      'rule-failed',
      `The rules of ${title} have a fault here, so nothing was done. The server's log has the cause.`,
    );
    this.game = name;
  }
}
