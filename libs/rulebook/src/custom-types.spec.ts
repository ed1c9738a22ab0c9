import { isCustomPattern, matchesType } from './custom-types.js';

it.each([
  ['custom:clock.ticked', true],
  ['custom:clock.*', true],
  ['custom:cl*', true],
  ['custom:*', true],
  ['custom:clock', false],
  ['custom:', false],
  ['custom:.*', false],
  ['custom:*.ticked', false],
  ['custom.clock.ticked', false],
  ['clock.ticked', false],
])('takes %s for a pattern of custom events: %s', (pattern, expected) => {
  expect(isCustomPattern(pattern)).toBe(expected);
});

it.each([
  ['clock.ticked', ['defined']],
  ['clock.*', ['defined']],
  ['custom:clock.ticked', ['custom']],
  ['custom:clock.*', ['custom']],
  ['custom:clock.tick', []],
  ['custom.recorded', ['custom']],
  ['*', ['custom', 'defined', 'lookalike']],
])('keeps a custom event apart from a defined one of the same name, under %s', (pattern, expected) => {
  const data = { type: 'clock.ticked' };
  const events = {
    custom: { type: 'custom.recorded', data },
    defined: { type: 'clock.ticked', data },
    lookalike: { type: 'custom:clock.ticked', data },
  };
  expect(Object.keys(events).filter((name) => matchesType([pattern], events[name]))).toEqual(expected);
});
