import {
  type Campaign,
  type Character,
  type CommandInput,
  type DiscordCommand,
  type Entry,
  LedgerError,
} from '@ledger/client';
import { type Answer, refuse } from '../answer.js';
import type { Request } from '../commands/slash-command.js';
import { chooseLink } from '../links/choose-link.js';

const PAGE_SIZE = 1000;
const QUIET =
  'Only you see this: your GM has used /quiet here, and leaves it to a webhook to tell the table.';

/** The member that a Discord user is linked to, with the campaign as it is now. It holds nothing that is not public. */
export class Player {
  private constructor(
    private readonly request: Request,
    private readonly key: string,
    readonly campaign: string,
    readonly you: Campaign['you'],
    /** Those in play, whoever plays them. */
    readonly characters: readonly Character[],
  ) {}

  /** Every command starts with this read. So if the ledger is down, nothing is sent, and the sender can be told so for sure. */
  static async load(request: Request): Promise<Player> {
    const { links, origin, ledger, signal } = request;
    const { key, campaign } = chooseLink(links.saved.links, origin);
    const api = ledger.brief(key);
    const [{ you }, characters] = await Promise.all([
      api.get('/', {}, { signal }),
      api.all('/characters', { limit: PAGE_SIZE }, { signal }),
    ]);
    return new Player(
      request,
      key,
      campaign,
      you,
      characters.filter(({ retired }) => !retired),
    );
  }

  get own(): Character[] {
    return this.characters.filter(({ player }) => player === this.you.id);
  }

  /** Those that they may act for. */
  get controlled(): readonly Character[] {
    return this.you.role === 'gm' ? this.characters : this.own;
  }

  /**
   * The interaction's id is the idempotency key, so a command counts once however often it arrives. The entropy is not
   * made from that id, which the host could guess. A repeat has other entropy, and the ledger ignores it.
   */
  async send<Name extends DiscordCommand>(name: Name, input: CommandInput<Name>): Promise<Entry> {
    const { id, ledger, signal } = this.request;
    signal.throwIfAborted();
    try {
      return await ledger
        .patient(this.key)
        .sendUnchecked(name, input, { idempotencyKey: `discord-${id}`, signal });
    } catch (error) {
      if (error instanceof LedgerError && !error.mayHaveLanded) throw error;
      return refuse(
        "I sent this to the ledger and could not find out whether it counted. Look at the campaign's page before you send it again.",
      );
    }
  }

  /** Keeps a public answer from a channel in which the campaign's GM has used /quiet, and says so. */
  unlessQuiet(answer: Answer): Answer {
    const { links, origin } = this.request;
    const isQuiet = links.saved.quietChannels.some(
      ({ channel, campaign }) => channel === origin.channel && campaign === this.campaign,
    );
    return isQuiet && answer.isPublic ? { lines: [...answer.lines, QUIET] } : answer;
  }

  /** A sheet as an entry left it. */
  sheetAfter({ seq }: Entry, character: string): Promise<Character> {
    const { ledger, signal } = this.request;
    return ledger.brief(this.key).get(`/characters/${character}`, { at: String(seq) }, { signal });
  }
}
