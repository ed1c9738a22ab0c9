import { command } from './driver.js';
import { medians } from './latency.js';
import { progress, row } from './report.js';
import { undoAndRedo, wideCampaign } from './wide.js';

const DEPTHS = [
  { depth: 50, warmUp: 5, samples: 21 },
  { depth: 2000, warmUp: 1, samples: 7 },
  { depth: 9000, warmUp: 1, samples: 3 },
];

/** Corrects a blow, voids one and undoes one, in turns and from the same depth, and takes each back untimed. */
export async function corrections({ server }) {
  await server.restart();
  for (const { depth, ...options } of DEPTHS) {
    progress(`corrections ${depth} entries back`);
    const campaigns = [];
    for (const how of [undefined, { input: { amount: 2 } }, { void: true }])
      campaigns.push({ how, ...(await wideCampaign(server, 50, { commands: depth })) });
    async function measure(connection, { how, key, wounds }) {
      // A new entry each time, or the checkpoints of the last round would serve.
      const entry = wounds.shift();
      if (!how) return undoAndRedo(connection, key, entry);
      const time = await connection.time(command(key, 'ledger.correct', { entry, ...how }));
      await connection.time(command(key, 'ledger.undo'));
      return time;
    }
    const [baseline, corrected, voided] = await medians(server, campaigns, measure, options);
    const back = `${depth.toLocaleString('en')} entries back, against an undo`;
    row(`A correction ${back}`, corrected, { unit: 'ms', baseline, atMost: 2 });
    row(`A voiding ${back}`, voided, { unit: 'ms', baseline, atMost: 2 });
  }
}
