import { refuse } from '../answer.js';
import type { Link } from './links-file.js';

/** Who sent a slash command, and where. */
export interface Origin extends Pick<Link, 'user' | 'guild' | 'channel'> {
  /** For a thread, the channel that it is in. */
  readonly parent?: string | undefined;
}

export const HOW_TO_LINK =
  "On the campaign's page, open Table, press Link Discord, and paste the code into /link here.";

/**
 * The link that a slash command acts through: the user's own for that channel, or else for the same server if there is no
 * doubt about the campaign. Where others have linked a channel, it is for their campaigns.
 */
export function chooseLink(links: readonly Link[], { user, guild, channel, parent }: Origin): Link {
  const own = links.filter((link) => link.user === user && link.guild === guild);
  const [inChannel, inParent] = [channel, parent].map((id) => links.filter((link) => link.channel === id));
  const nearby = (inChannel?.length ? inChannel : inParent) ?? [];
  const direct = nearby.find((link) => link.user === user);
  if (direct) return direct;

  const fitting = own.filter(
    (link) => nearby.length === 0 || nearby.some((other) => other.campaign === link.campaign),
  );
  const newest = fitting.at(-1) ?? refuse(`You are not linked to a campaign here. ${HOW_TO_LINK}`);
  if (fitting.some(({ campaign, member }) => campaign !== newest.campaign || member !== newest.member))
    refuse(`You have several links on this server, and none is for this channel. ${HOW_TO_LINK}`);
  return newest;
}
