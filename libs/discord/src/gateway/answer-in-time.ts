import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../answer.js';
import type { Reply } from './reply.js';

/** Discord tells the sender that a command has failed unless it is answered or deferred in this time. */
export const DEADLINE_MS = 3000;
/** Half is for the ledger, and half for the way to Discord. */
const DEFER_AFTER_MS = DEADLINE_MS / 2;
const FRESH_MS = 1000;
const NOTICE_AFTER_MS = 5000;
const DISCORD_EPOCH = Date.UTC(2015, 0);

/** An id of Discord's starts with the time at which it was made. */
const age = (id: string) => Date.now() - DISCORD_EPOCH - Number(BigInt(id) >> 22n);

/**
 * Carries out a slash command and answers it. A fresh one is begun at once, so that its answer can be the first message.
 * Any other may have been called failed and sent again, as after a reconnection, so it is begun only if Discord accepts
 * its deferral. That is also the way of every command if this machine's clock is wrong.
 */
export async function answerInTime(id: string, reply: Reply, run: () => Promise<Answer>): Promise<void> {
  const ageMs = age(id);
  const begun = Math.abs(ageMs) < FRESH_MS ? run() : undefined;
  const prompt = begun && (await Promise.race([begun, sleep(DEFER_AFTER_MS - Math.max(ageMs, 0))]));
  if (prompt) return reply.send(prompt);

  if (!(await reply.defer())) {
    if (!begun) return;
    await begun;
    throw new Error('Discord had stopped waiting, but the command may have counted.');
  }
  const notice = setTimeout(() => reply.sayWaiting(), NOTICE_AFTER_MS);
  const answer = await (begun ?? run());
  clearTimeout(notice);
  await reply.send(answer);
}
