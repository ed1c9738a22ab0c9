import { isRecord } from '@ledger/rulebook';
import { tryParseJson } from '@ledger/witness';
import type { Answer } from '../network/webhook-client.js';
import type { LastingRefusal } from './format.js';

const ADD_AGAIN = 'Delete this webhook, and add it again';
const BAD_TOKEN = `Discord does not accept the URL's token. ${ADD_AGAIN} with the whole URL.`;

/** Discord's error codes for words that it will not post, with the cause. */
const OF_WORDS = new Map([
  [20009, "Discord's filter of explicit content blocked a line."],
  [50006, 'Discord took a line to be empty.'],
  [200000, "The Discord server's AutoMod blocked a line."],
  [240000, "Discord's filter of harmful links blocked a line."],
]);

/** Those for a place where it will post nothing. */
const OF_PLACE = new Map([
  [10003, `Discord knows no such channel or thread. ${ADD_AGAIN} with the right thread_id.`],
  [10015, `The webhook has been deleted in Discord. ${ADD_AGAIN} with a new one's URL.`],
  [50001, 'The webhook has no access to that channel or thread in Discord.'],
  [50013, 'The webhook is not permitted to post there in Discord.'],
  [50027, BAD_TOKEN],
  [50083, 'The thread is archived. Open it in Discord, and then resume.'],
  [160005, 'The thread is locked. Unlock it in Discord, and then resume.'],
  [220001, `The channel is a forum. ${ADD_AGAIN} with ?thread_id= and a post's id after the URL.`],
]);

/** The refusals that Discord would only repeat. It bans an address that keeps getting 401 or 403. */
export function lastingRefusal({ status, body }: Answer): LastingRefusal | undefined {
  if (status < 400 || status >= 500 || status === 408 || status === 429) return undefined;
  const parsed = tryParseJson(body);
  const code = isRecord(parsed) && Number.isSafeInteger(parsed.code) ? Number(parsed.code) : undefined;
  // An answer without a code may come from a proxy on the way.
  if (code === undefined) return status === 401 ? { cause: BAD_TOKEN, isOfWords: false } : undefined;
  const cause =
    OF_WORDS.get(code) ?? OF_PLACE.get(code) ?? (status === 401 ? BAD_TOKEN : 'Discord refused the message.');
  // Its code 0 stands for any error.
  return {
    cause: code === 0 ? cause : `${cause} Discord's code for this is ${code}.`,
    isOfWords: OF_WORDS.has(code),
  };
}
