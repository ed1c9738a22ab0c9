import { LedgerError, LedgerProblem } from '@ledger/client';
import { refuse } from '../answer.js';
import { isUnknownKey } from '../ledger/failures.js';
import { HOW_TO_LINK } from '../links/choose-link.js';
import type { Link } from '../links/links-file.js';
import { type Request, type SlashCommand, textOption } from './slash-command.js';
import { deleteKey } from './unlink.js';

/** A campaign's id, a dot and a secret. It is looked for, since people paste quotes and words with it. */
const CODE = /[a-z0-9][a-z0-9_-]*\.[0-9a-f]{48}(?![0-9a-z])/;

const WRONG_CODE = `The ledger knows no such code. It may be cut short, or a newer one may have replaced it. ${HOW_TO_LINK}`;

const OWN_KEY = `That is your own link or key, and not a code. I have not kept it, but it has passed through Discord, so replace it on the campaign's page, under Table. ${HOW_TO_LINK}`;

function parseCode(pasted: string): string {
  if (/[#?&](key|access_token)=/.test(pasted)) refuse(OWN_KEY);
  return CODE.exec(pasted.toLowerCase().replace(/\p{Cf}/gu, ''))?.[0] ?? refuse(WRONG_CODE);
}

function explain(error: unknown): never {
  if (isUnknownKey(error)) refuse(WRONG_CODE);
  if (error instanceof LedgerProblem && error.code === 'not-a-code') refuse(OWN_KEY);
  if (error instanceof LedgerProblem && error.code === 'code-spent')
    refuse(
      "That code has been used already. If that was not you, delete the key Discord on the campaign's page, under Table. Each link needs a new code.",
    );
  if (error instanceof LedgerError && error.mayHaveLanded)
    refuse('The ledger did not answer, so you are not linked. Try again with a new code.');
  throw error;
}

/** The idempotency key is the client's random one. With the interaction's id, which can be guessed, a spent code would give its key again. */
async function redeem({ ledger, options, origin: { user, guild, channel }, signal }: Request): Promise<Link> {
  const api = ledger.brief(parseCode(options.code ?? ''));
  const { id, member, key } = await api.keys.redeem({ signal }).catch(explain);
  return { user, guild, channel, campaign: api.id, member, keyId: id, key };
}

async function welcome({ ledger, signal }: Request, { key, member, campaign }: Link): Promise<string[]> {
  // The link has been made, so ids will do if the names cannot be read.
  const view = await ledger
    .brief(key)
    .get('/', {}, { signal })
    .catch(() => undefined);
  return [
    `You are linked as ${view?.you.name ?? member} in ${view?.name ?? campaign}. Try /roll, /hp, /sheet or /note.`,
    ...(view?.you.role === 'gm'
      ? ['If a webhook posts the game to this channel, use /quiet, so that nothing is posted twice.']
      : []),
  ];
}

export const link: SlashCommand = {
  name: 'link',
  description: "Play from this channel, with a code from your campaign's page",
  options: [
    {
      ...textOption('code', 'On the page, open Table and press Link Discord'),
      required: true,
      max_length: 500,
    },
  ],
  async run(request) {
    const made = await redeem(request);
    const isReplaced = ({ user, channel }: Link) => user === made.user && channel === made.channel;
    const replaced = request.links.saved.links.find(isReplaced);
    try {
      await request.links.change(({ links }) => ({
        links: [...links.filter((one) => !isReplaced(one)), made],
      }));
    } catch (error) {
      await deleteKey(request, made);
      throw error;
    }
    const ended = replaced
      ? ['Your earlier link in this channel has ended.', ...(await deleteKey(request, replaced))]
      : [];
    return { lines: [...(await welcome(request, made)), ...ended] };
  },
};
