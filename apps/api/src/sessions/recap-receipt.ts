import { type Reader, spanOfSession } from '@ledger/ledger';
import { Refusal } from '@ledger/rulebook';
import type { Identity } from '../receipts/identity.js';

/** The Markdown that ends a recap: a receipt for the session's last entry. A server that cannot sign gives none. */
export async function recapReceipt(
  identity: Identity,
  campaign: string,
  reader: Reader,
  session: number,
): Promise<string> {
  const { position: seq, hash } = await reader.at(spanOfSession(reader, session).upTo);
  try {
    const { text } = (await identity.key()).sign({ kind: 'receipt', campaign, seq, hash });
    return `\n\`\`\`text\n${text}\`\`\`\n`;
  } catch (error) {
    if (error instanceof Refusal) return '';
    throw error;
  }
}
