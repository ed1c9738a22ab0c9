import { parseKey } from './saved-keys.js';

it.each([
  'amber.0f3a',
  '  amber.0f3a\n',
  '"amber.0f3a"',
  'http://10.0.0.5:3000/#key=amber.0f3a',
  '<http://10.0.0.5:3000/#key=amber.0f3a>',
  'Ana  http://10.0.0.5:3000/#key=amber%2E0f3a see you at eight',
])('finds the key in %j', (pasted) => {
  expect(parseKey(pasted)).toBe('amber.0f3a');
});
