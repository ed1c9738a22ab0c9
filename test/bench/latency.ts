import { seededChance } from '@test/moves/moves';
import { caughtUp, command, Connection, median, peakMemoryOf, roll, sheet } from './driver.js';
import { events, progress, row } from './report.js';

const WARM_UP = 1000;
const SAMPLES = 1000;

/** The set-up of every history has created the fighter by here. */
const FIRST_POSITION = 10;

/** Medians on one connection. The sizes take turns, so that they share the same noise. */
export async function medians(server, campaigns, measure, { warmUp = WARM_UP, samples = SAMPLES } = {}) {
  const connection = new Connection(server.url);
  const times = campaigns.map(() => []);
  for (let sample = -warmUp; sample < samples; sample++) {
    for (const [index, campaign] of campaigns.entries()) {
      const time = await measure(connection, campaign);
      if (sample >= 0) times[index].push(time);
    }
  }
  await connection.close();
  return times.map(median);
}

export async function latency({ server, campaigns }) {
  await server.restart();
  for (const { key } of campaigns) await server.caller(key).get('');
  await caughtUp(server);
  const chance = seededChance(2);
  const each = (name, measure, options?) => (progress(name), medians(server, campaigns, measure, options));
  const reads = await each('sheets', (one, { key }) => one.time(sheet(key)), { warmUp: 3 * WARM_UP });
  const past = await each('past sheets', (one, { key, size }) =>
    one.time(sheet(key, chance.int(FIRST_POSITION, size))),
  );
  const few = { warmUp: 200, samples: 300 };
  const commands = await each('commands', (one, { key }) => one.time(roll(key)), few);
  const undos = await each(
    'undos',
    (one, { key }) => one.time(roll(key)).then(() => one.time(command(key, 'ledger.undo'))),
    few,
  );

  const [smallest, largest] = [campaigns[0].size, campaigns.at(-1).size];
  const growth = `at ${events(largest)}, against ${smallest.toLocaleString('en')}`;
  row(`A command ${growth}`, commands.at(-1), { unit: 'ms', baseline: commands[0], atMost: 1.2 });
  row(`A sheet ${growth}`, reads.at(-1), { unit: 'ms', baseline: reads[0], atMost: 1.2 });
  for (const [index, { size }] of campaigns.entries()) {
    const againstSheet = { unit: 'ms', baseline: reads[index] };
    row(`A past sheet at ${events(size)}, against a present one`, past[index], {
      ...againstSheet,
      atMost: 10,
    });
  }
  row(`Undo of the latest entry at ${events(largest)}, against a sheet`, undos.at(-1), {
    unit: 'ms',
    baseline: reads.at(-1),
    atMost: 10,
  });
  row('Peak memory, with the largest campaign open and read all over', peakMemoryOf(server.pid), {
    unit: 'MB',
    atMost: 512,
  });
}
