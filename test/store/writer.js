// A process for the tests to race and kill. It takes a store, a stream and a count,
// and prints "acknowledged REVISION ID" or the name of the error for each append of two records.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore, WrongRevision } from '../../dist/libs/store/src/index.js';

const [url, stream, count] = process.argv.slice(2);

const store = await openStore(url);
store.follow(stream, () => undefined);
let length = 0;
for (let written = 0; written < Number(count);) {
  const name = randomUUID();
  const record = () => ({
    id: randomUUID(),
    type: 'note.written',
    data: name,
    metadata: `"${'x'.repeat(500)}"`,
  });
  try {
    length += (await store.read(stream, length, { count: 1_000_000 })).records.length;
    await store.append(stream, length - 1, [record(), record()]);
    console.log('acknowledged', length, name);
    written++;
  } catch (error) {
    if (error instanceof WrongRevision) continue;
    console.log(error.constructor.name);
    await sleep(20);
  }
}
await store.close();
