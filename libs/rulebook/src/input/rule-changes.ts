import { ruleChange } from '../definitions/rule-change.js';

export const secretPrefixes = ruleChange({
  name: 'secret-prefixes',
  since: 3,
  summary:
    'No secret prefix, such as `/gmroll`, is ignored. A saved roll that has one is sealed, and a formula that cannot be rolled in secret is refused',
});
