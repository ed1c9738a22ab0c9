import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CODE_ROOT } from '../version.js';
import type { Reason } from './backup-name.js';
import type { BackupPlan } from './backup-plan.js';

const PROGRAM = join(CODE_ROOT, 'apps/api/src/backup-job.js');

/** Without a reason, it only erases from the backups what has been erased from the store. */
export interface BackupJob {
  readonly plan: BackupPlan;
  readonly reason?: Reason | undefined;
}

export interface JobReport {
  /** The backup that it made. A store that has never had a campaign gets none. */
  file?: string | undefined;
  /** Sentences for the operator. */
  readonly failures: string[];
}

/** Runs a job in a process of its own, so that play never waits for a copy, and a stop can cut one short. */
export async function runInProcess(job: BackupJob, signal: AbortSignal): Promise<JobReport> {
  const child = spawn(process.execPath, [PROGRAM, JSON.stringify(job)], {
    // Closing the terminal must not end the backup that the server makes as it stops.
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
    signal,
    killSignal: 'SIGKILL',
  });
  const [report] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (child.exitCode === 0) return JSON.parse(report) as JobReport;
  throw new Error(`The process that makes backups ended with ${child.signalCode ?? child.exitCode}.`);
}
