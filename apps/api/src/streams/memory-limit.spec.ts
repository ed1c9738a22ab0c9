import { MemoryLimit } from './memory-limit.js';

it('drops the streams that have waited longest, until the rest fit, but none that has only just begun to', () => {
  let now = 0;
  const dropped = [];
  const memoryLimit = new MemoryLimit(100, () => now);
  const reserve = (name, bytes) => memoryLimit.reserve(bytes, () => dropped.push(name));
  const [, release] = [reserve('a', 40), reserve('b', 40), reserve('c', 40), reserve('d', 40)];
  expect(dropped).toEqual([]);
  release();
  now = 1000;
  reserve('e', 30);
  expect(dropped).toEqual(['a', 'c']);
  reserve('f', 30);
  expect(dropped).toEqual(['a', 'c']);
});
