import { isUnknownKey } from '../ledger/failures.js';
import { chooseLink } from '../links/choose-link.js';
import type { Link } from '../links/links-file.js';
import type { Request, SlashCommand } from './slash-command.js';

/** Has a link's key delete itself. If that fails, it gives a line that asks the player to do it. */
export async function deleteKey(
  { ledger, signal }: Request,
  { key, member, keyId }: Link,
): Promise<string[]> {
  try {
    await ledger.brief(key).keys.delete(member, keyId, { signal });
  } catch (error) {
    if (!isUnknownKey(error))
      return [
        "I have forgotten that key, but could not delete it. Do so on the campaign's page, under Table.",
      ];
  }
  return [];
}

export const unlink: SlashCommand = {
  name: 'unlink',
  description: 'Stop playing from here, and delete the key that you gave the bot',
  options: [],
  async run(request) {
    const { user, guild, campaign } = chooseLink(request.links.saved.links, request.origin);
    // One that was left in another channel would apply here too.
    const ended = request.links.saved.links.filter(
      (link) => link.user === user && link.guild === guild && link.campaign === campaign,
    );
    await request.links.change(({ links }) => ({ links: links.filter((link) => !ended.includes(link)) }));
    const failures = await Promise.all(ended.map((link) => deleteKey(request, link)));
    return { lines: [`Your link to the campaign ${campaign} has ended.`, ...new Set(failures.flat())] };
  },
};
