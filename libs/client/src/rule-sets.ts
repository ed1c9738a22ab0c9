import { type CallOptions, collect, type Connection } from './connection.js';
import type { DescribedRuleSet } from './shapes.js';

export interface RuleSetsOptions extends CallOptions {
  /** Only those that the server loads with `--rules`, or only the others. */
  readonly outside?: boolean | undefined;
}

export function listRuleSets(
  connection: Connection,
  { outside, signal }: RuleSetsOptions = {},
): Promise<DescribedRuleSet[]> {
  return collect(connection.items<DescribedRuleSet>({ path: '/v1/rulesets', query: { outside }, signal }));
}
