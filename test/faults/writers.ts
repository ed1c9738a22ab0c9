import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Caller } from '@test/table';

export async function until(holds: () => unknown, what: string) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await sleep(5)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
  }
}

/** A command that draws and has several events, so that a fault could split it or lose a seed. */
export const wound = (caller: Caller, label: string) =>
  caller.request(
    'POST',
    '/commands/character.damage',
    { character: 'troll', formula: '1d4', reason: label },
    { 'idempotency-key': label },
  );

export const TROLL = { name: 'Troll', hitPoints: 1_000_000 };

/** Clients that send commands without pause, and resend each under its idempotency key until it is acknowledged. */
export class Writers {
  /** The entry that each label was acknowledged with. */
  readonly acknowledged = new Map<string, { seq: number; hash: string }>();
  /** The code of each 503, and `cut` for each request that got no answer. */
  readonly setbacks: string[] = [];
  private readonly working: Promise<unknown>;
  private stopping = false;
  private failure: unknown;

  /** With several callers, each resend goes to the next. */
  constructor(
    private readonly callers: Caller[],
    count = 8,
  ) {
    const all = Array.from({ length: count }, (_, index) => this.write(index));
    this.working = Promise.all(all).catch((error) => (this.failure = error));
  }

  async progress(more = 20) {
    const wanted = this.acknowledged.size + more;
    await until(() => this.failure || this.acknowledged.size >= wanted, 'more commands are acknowledged');
    if (this.failure) throw this.failure;
  }

  /** Waits until every command that was sent has been acknowledged. */
  async stop() {
    this.stopping = true;
    await this.working;
    if (this.failure) throw this.failure;
  }

  private async write(turn: number) {
    while (!this.stopping && !this.failure) {
      const label = randomUUID();
      for (const deadline = Date.now() + 60_000; ; turn++) {
        const answer = await wound(this.callers[turn % this.callers.length], label).catch(() => undefined);
        if (answer?.status === 201) {
          this.acknowledged.set(label, { seq: answer.body.seq, hash: answer.body.hash });
          break;
        }
        if (answer && answer.status !== 503) throw new Error(`A command got ${answer.text}`);
        if (Date.now() > deadline) throw new Error('A command was never acknowledged.');
        this.setbacks.push(answer?.body.code ?? 'cut');
        await sleep(50);
      }
    }
  }
}

/** The ledger holds the acknowledged commands, each once and as it was acknowledged, and no others, on a sound chain. */
export async function expectIntact(gm: Caller, acknowledged: Writers['acknowledged']) {
  const entries = await gm.all('/entries?limit=1000');
  const wounds = entries.filter(({ command }) => command.name === 'character.damage');
  expect(wounds.map(({ command, seq, hash }) => [command.input.reason, { seq, hash }])).toEqual(
    [...acknowledged].sort(([, a], [, b]) => a.seq - b.seq),
  );
  const spentSeeds = entries.filter(({ command }) => command.name === 'ledger.spend-seeds');
  expect(await gm.get('/verification')).toMatchObject({
    sound: true,
    entries: entries.length,
    unchecked: 0,
    draws: { checked: wounds.length + spentSeeds.length },
  });
  const rolled = wounds.reduce((sum, { events }) => sum + events[0].data.total, 0);
  expect((await gm.get('/characters/troll')).hitPoints.current).toBe(TROLL.hitPoints - rolled);
}

export async function trollTable(server) {
  const table = await server.table();
  await table.gm.send('character.create', TROLL);
  return table;
}
