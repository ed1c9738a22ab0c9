import { fieldsOf, isOutside, listed, Rulebook, type RuleSet } from '@ledger/rulebook';
import { CharacterView } from '@ledger/table';
import { featureModules } from '../app.module.js';
import { CAMPAIGN } from '../auth/campaign-context.js';
import { openApiDocument } from '../openapi/document.js';
import { listRoutes } from '../openapi/routes.js';
import { rulebook as builtIn } from '../rulebook.js';

/** A rule set's name starts its paths, and is its key in a character and in the settings. */
function takenNames(): string[] {
  const paths = listRoutes(featureModules(builtIn)).map(({ path }) => path.replace(`${CAMPAIGN}/`, ''));
  return [
    ...paths.map((path) => path.split(/[/.]/, 1)[0] ?? ''),
    ...Object.keys(CharacterView.shape),
    ...fieldsOf(builtIn.settingsInput).keys(),
  ];
}

/** Stops a start whose outside rule sets would hide a route, or spoil the OpenAPI document for all. */
export function checkRoutes(rulebook: Rulebook): void {
  const taken = takenNames();
  const clash = rulebook.ruleSets.filter(isOutside).find(({ name }) => taken.includes(name));
  if (clash)
    throw new Error(`Cannot use the rule set ${clash.name}. The API has that name already. Choose another.`);
  try {
    openApiDocument(featureModules(rulebook), rulebook);
  } catch (cause) {
    const outside = rulebook.ruleSets.filter(isOutside);
    const atFault = outside.filter((one) => canDescribeWithout(one, rulebook));
    const names = listed((atFault.length > 0 ? atFault : outside).map(({ name }) => name));
    throw new Error(`Cannot describe the shapes of ${names} in OpenAPI. ${(cause as Error).message}`, {
      cause,
    });
  }
}

function canDescribeWithout(one: RuleSet, { base, ruleSets }: Rulebook): boolean {
  try {
    const rest = new Rulebook(
      base,
      ruleSets.filter((other) => other !== one),
    );
    openApiDocument(featureModules(rest), rest);
    return true;
  } catch {
    return false;
  }
}
