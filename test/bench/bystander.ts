import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from './driver.js';
import { smallCampaign } from './throughput.js';

const IDLE_MS = 8000;

/** A small campaign that goes on playing while another keeps the server busy. */
export class Bystander {
  private constructor(
    private server,
    private readonly key: string,
    private readonly probe: ChildProcess,
  ) {}

  static async on(server) {
    const probe = fork(new URL('probe.ts', import.meta.url));
    probe.on('exit', (code) => code && probe.emit('error', new Error('A request of the bystander failed.')));
    await once(probe, 'message');
    return new Bystander(server, await smallCampaign(server), probe);
  }

  /** Plays on through another server of the same store. */
  moveTo(server) {
    this.server = server;
  }

  async warmUp() {
    await this.timesOf(1000);
  }

  async idleP99() {
    await this.warmUp();
    return (await this.waitsDuring(sleep(IDLE_MS))).p99;
  }

  async waitsDuring(work: Promise<unknown>) {
    const [times] = await Promise.all([this.timesOf(), work.finally(() => this.probe.send('stop'))]);
    return { p99: percentile(times, 0.99), longest: percentile(times, 1) };
  }

  leave() {
    this.probe.disconnect();
  }

  private async timesOf(count?: number): Promise<number[]> {
    this.probe.send({ url: this.server.url, key: this.key, count });
    return (await once(this.probe, 'message'))[0];
  }
}
