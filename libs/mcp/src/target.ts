import { type CampaignClient, LedgerClient, parsePastedAddress, unquote } from '@ledger/client';

/** Three tries of this length end within the minute that assistants wait for a tool. */
const PATIENCE = { timeoutMs: 15_000, retries: 2 };

export interface Target {
  readonly url: string;
  readonly campaign: CampaignClient;
}

function parseUrl(pasted: string): string {
  const url = parsePastedAddress(pasted);
  if (/#.*key=/.test(pasted))
    throw new Error(
      `--url is a member's link, which holds their key. Give --url ${url}, and put what follows "#key=" in LEDGER_KEY.`,
    );
  return url;
}

function parseKey(pasted = ''): string {
  const text = unquote(pasted);
  const key = /#key=([^&\s]+)/.exec(text)?.[1] ?? text;
  if (key === '')
    throw new Error('Set LEDGER_KEY to a member\'s key. It is what follows "#key=" in their link.');
  if (!/^[\w-]+\.[0-9a-f]+$/.test(key))
    throw new Error(
      "LEDGER_KEY is not a member's key, which is a campaign's id, a dot and hex digits. The admin key will not do, since it plays in no campaign.",
    );
  return key;
}

/** The campaign that a key belongs to, from an address and a key as people paste them. No error repeats the key. */
export function parseTarget(address: string, key: string | undefined): Target {
  const url = parseUrl(address);
  return { url, campaign: new LedgerClient({ url, key: parseKey(key), ...PATIENCE }).campaign() };
}
