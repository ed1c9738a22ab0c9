import { get as httpGet } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { command, Connection, percentile } from './driver.js';
import { progress, row } from './report.js';

const SUBSCRIBERS = 1000;
const ENTRIES = 150;
const ENTRY_EVERY_MS = 100;
const PATIENCE_MS = 10_000;

function subscribe(caller, onEntry: (seq: number) => void) {
  return new Promise<() => void>((resolve, reject) => {
    const options = { agent: false, headers: { authorization: `Bearer ${caller.key}` } };
    const request = httpGet(caller.urlOf('/stream'), options, (response) => {
      if (response.statusCode !== 200) reject(new Error(`The stream gave ${response.statusCode}.`));
      let pending = '';
      response.setEncoding('utf8').on('data', (text) => {
        const messages = (pending + text).split('\n\n');
        pending = messages.pop();
        for (const message of messages) if (message.startsWith('id: ')) onEntry(parseInt(message.slice(4)));
      });
      resolve(() => request.destroy());
    }).on('error', reject);
  });
}

/** Five kinds of viewer watch public and private rolls. Delivery is timed from just before the command is sent. */
export async function subscribers({ server }) {
  await server.restart();
  const table = await server.table();
  const viewers = [table.gm, table.ana, table.ben, table.cy, table.eye];
  const head = await table.gm.head();
  const sentAt = new Map();
  const delays = [];
  const stops = [];
  for (let index = 0; index < SUBSCRIBERS; index++) {
    let expected = head + 1;
    const onEntry = (seq) =>
      seq === expected && expected++ && delays.push(performance.now() - sentAt.get(seq));
    stops.push(await subscribe(viewers[index % viewers.length], onEntry));
  }
  const connection = new Connection(server.url);
  for (let sent = 1; sent <= ENTRIES; sent++) {
    progress(`streaming entry ${sent} of ${ENTRIES}`);
    sentAt.set(head + sent, performance.now());
    const visibility = sent % 3 === 0 ? 'private' : 'public';
    await Promise.all([
      connection.time(command(table.ana.key, 'dice.roll', { formula: '1d20', visibility })),
      sleep(ENTRY_EVERY_MS),
    ]);
  }
  for (let waited = 0; delays.length < SUBSCRIBERS * ENTRIES && waited < PATIENCE_MS; waited += 100)
    await sleep(100);
  await connection.close();
  for (const stop of stops) stop();
  row('Entries delivered in order to 1,000 subscribers', delays.length, {
    unit: '',
    baseline: SUBSCRIBERS * ENTRIES,
    atLeast: 1,
  });
  row('Their p99 delivery', percentile(delays, 0.99), { unit: 'ms' });
}
