// A dice bot. It reads chat from standard input, and answers each "!roll 2d6+3 # to hit" with a roll from the ledger.
// To put it in a real chat, call `answer` from that chat's library.
//
//   LEDGER=http://127.0.0.1:3000 KEY=… node examples/dice-bot.js
//
// KEY needs only `"commands": ["dice.roll"]`. docs/bots-and-webhooks.md says how to make one.
import { createInterface } from 'node:readline';
import { LedgerClient, LedgerError } from 'campaign-ledger/client';

const table = new LedgerClient({ url: process.env.LEDGER, key: process.env.KEY }).campaign();

/** The reply to a chat message, or nothing if the message is not for the bot. */
async function answer(message) {
  const [, formula, label] = /^!roll\b([^#]*)(?:#(.*))?$/i.exec(message.trim()) ?? [];
  if (formula === undefined) return undefined;
  try {
    const entry = await table.send('dice.roll', { formula, label: label?.trim() || undefined });
    // Such a key reads only what is public, so a secret roll comes back sealed and stays out of the chat.
    return `${entry.events[0].text ?? 'A secret roll'} (entry ${entry.seq})`;
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    if (error.mayHaveLanded)
      return 'No answer came, so the roll may have been made. Look before you roll again.';
    return error.problem?.detail ?? 'The ledger did not answer.';
  }
}

for await (const message of createInterface({ input: process.stdin })) {
  const reply = await answer(message);
  if (reply) console.log(reply);
}
