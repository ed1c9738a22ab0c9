import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from 'undici';

export interface Request {
  method: 'GET' | 'POST';
  path: string;
  headers: Record<string, string>;
  body?: string;
}

function under(key: string, path: string) {
  return { path: `/v1/campaigns/${key.split('.')[0]}${path}`, headers: { authorization: `Bearer ${key}` } };
}

export const get = (key: string, path: string): Request => ({ method: 'GET', ...under(key, path) });

export function command(key: string, name: string, input: object = {}): Request {
  const { path, headers } = under(key, `/commands/${name}`);
  return {
    method: 'POST',
    path,
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(input),
  };
}

export const roll = (key: string) => command(key, 'dice.roll', { formula: '1d20+5', character: 'fighter' });
export const sheet = (key: string, at?: number) => get(key, `/characters/fighter${at ? `?at=${at}` : ''}`);

export function keyed(request: Request): Request {
  return { ...request, headers: { ...request.headers, 'idempotency-key': randomUUID() } };
}

/** One kept-alive connection. */
export class Connection {
  private readonly client: Client;

  constructor(url: string) {
    this.client = new Client(url, { headersTimeout: 0, bodyTimeout: 0 });
  }

  /** The milliseconds to the end of the answer, which must be a success. */
  async time(request: Request) {
    const start = performance.now();
    const { statusCode, body } = await this.client.request(request);
    const text = await body.text();
    if (statusCode >= 300) throw new Error(`${request.path} gave ${statusCode}: ${text}`);
    return performance.now() - start;
  }

  close() {
    return this.client.close();
  }
}

/** Requests a second, over some connections that each send the next as soon as the last is answered. */
export async function rateOf(url: string, next: () => Request, { connections = 32, seconds }) {
  const start = performance.now();
  let answered = 0;
  const drive = async () => {
    const connection = new Connection(url);
    for (; performance.now() - start < seconds * 1000; answered++) await connection.time(next());
    await connection.close();
  };
  await Promise.all(Array.from({ length: connections }, drive));
  return (answered * 1000) / (performance.now() - start);
}

/** Sends some requests, a few at a time and roughly in order. */
export async function sendAll(
  url: string,
  count: number,
  request: (index: number) => Request,
  connections = 8,
) {
  let next = 0;
  const drive = async () => {
    const connection = new Connection(url);
    while (next < count) await connection.time(request(next++));
    await connection.close();
  };
  await Promise.all(Array.from({ length: connections }, drive));
}

/** curl moves the bytes, which keeps that work out of the process that times the other requests. */
export async function curl(caller, path: string, ...args: string[]) {
  const flags = [
    '--silent',
    '--show-error',
    '--fail-with-body',
    '--header',
    `Authorization: Bearer ${caller.key}`,
  ];
  return (await promisify(execFile)('curl', [...flags, ...args, caller.urlOf(path)])).stdout;
}

export function percentile(samples: number[], fraction: number) {
  return samples.toSorted((a, b) => a - b)[
    Math.min(samples.length - 1, Math.floor(samples.length * fraction))
  ];
}

export const mean = (samples: number[]) => samples.reduce((sum, one) => sum + one) / samples.length;
export const median = (samples: number[]) => percentile(samples, 0.5);

/** The most that a process has had resident so far, in MB. It needs Linux. */
export function peakMemoryOf(pid: number) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

/** Resolves once the server has no projection left to bring up to date. */
export async function caughtUp(server) {
  while (!/^ledger_campaigns_behind 0$/m.test(await server.admin.get('/metrics'))) await sleep(100);
}
