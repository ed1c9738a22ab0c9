// The process that a server starts for each job on its backups. It prints its report.
import { constants, setPriority } from 'node:os';
import type { BackupJob } from './backups/backup-process.js';
import { runJob } from './recovery/run-job.js';

const job = JSON.parse(process.argv[2] ?? '') as BackupJob;
// Somebody is waiting for the other jobs.
if (job.reason && job.reason !== 'stop') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
console.log(JSON.stringify(await runJob(job)));
