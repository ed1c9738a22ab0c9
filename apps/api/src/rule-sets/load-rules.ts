import {
  MAX_OUTSIDE_GAMES,
  messageOf,
  type OutsideRuleSet,
  outsideRuleSet,
  Rulebook,
} from '@ledger/rulebook';
import { LRUCache } from 'lru-cache';
import { rulebook as builtIn } from '../rulebook.js';

export interface LoadedRules {
  readonly rulebook: Rulebook;
  /** A hash of the outside code, or blank if there is none. Nothing else tells when its state or its rows have changed. */
  readonly outsideCode: string;
}

/** The built-in games, with the rule sets that `--rules` names. Each fault in their code is reported once. */
export async function loadRules(
  modules: readonly string[] = [],
  report: (fault: Error) => void,
): Promise<LoadedRules> {
  if (modules.length === 0) return { rulebook: builtIn, outsideCode: '' };
  if (modules.length > MAX_OUTSIDE_GAMES)
    throw new Error(`--rules takes at most ${MAX_OUTSIDE_GAMES} modules.`);
  const { RuleModules } = await import('./import-modules.js');
  const importer = new RuleModules();
  const reported = new LRUCache<string, true>({ max: 1000 });
  // One rule set may be named twice, as by its file and by its package.
  const ruleSets = new Map<unknown, OutsideRuleSet>();
  for (const module of modules) {
    function reportOnce(cause: unknown, where: string): void {
      const message = `The rule set from --rules ${module} failed in ${where}`;
      const key = message + messageOf(cause);
      if (!reported.has(key)) report(new Error(message, { cause }));
      reported.set(key, true);
    }
    try {
      const exported = await importer.defaultExportOf(module);
      ruleSets.set(exported, outsideRuleSet(exported, reportOnce));
    } catch (cause) {
      throw new Error(`Cannot load --rules ${module}. ${messageOf(cause)}${placeOf(cause)}`, { cause });
    }
  }
  // Reactions and policies run in the order of their rule sets, which must not hang on the order of the flags.
  const byName = [...ruleSets.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    rulebook: new Rulebook(builtIn.base, [...builtIn.games, ...byName]),
    outsideCode: importer.hash,
  };
}

/** Where a module's own code went wrong as it was run. */
function placeOf(error: unknown): string {
  if (!(error instanceof TypeError || error instanceof ReferenceError)) return '';
  return [
    '',
    ...(error.stack?.split('\n').filter((line) => /^\s+at .*file:/.test(line)) ?? []).slice(0, 3),
  ].join('\n');
}
