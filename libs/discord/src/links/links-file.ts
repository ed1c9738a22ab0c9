import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { z } from 'zod';

const Link = z.strictObject({
  user: z.string(),
  guild: z.string(),
  channel: z.string(),
  campaign: z.string(),
  member: z.string(),
  keyId: z.string(),
  key: z.string(),
});

/** Joins a Discord user, in one channel, to an extra key of a member. */
export type Link = z.infer<typeof Link>;

const Saved = z.strictObject({
  /** Oldest first. */
  links: z.array(Link),
  /** The channels in which a webhook tells of a campaign, so that the bot need not. */
  quietChannels: z.array(Link.pick({ channel: true, campaign: true })),
});
type Saved = z.infer<typeof Saved>;

const OWNER_ONLY = 0o600;

/** A parser's message may quote the file, which holds keys, so it is not passed on. */
function parse(text: string, path: string): Saved {
  try {
    return Saved.parse(JSON.parse(text));
  } catch {
    throw new Error(`${path} is not the bot's file of links, or it is damaged. Name another with --links.`);
  }
}

/** All that the bot remembers from one run to the next. */
export class LinksFile {
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly path: string,
    public saved: Saved,
  ) {}

  /** Writes the file at once, so that a folder which cannot be written to is found before a player's code is spent. */
  static async open(path: string): Promise<LinksFile> {
    const text = await readFile(path, 'utf8').catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      return '';
    });
    const file = new LinksFile(path, text === '' ? { links: [], quietChannels: [] } : parse(text, path));
    await file.change(() => ({}));
    return file;
  }

  /** Changes take turns, and each counts only once it is on disk. */
  change(fields: (saved: Saved) => Partial<Saved>): Promise<void> {
    const written = this.writing.then(() => this.write({ ...this.saved, ...fields(this.saved) }));
    this.writing = written.catch(() => undefined);
    return written;
  }

  private async write(saved: Saved): Promise<void> {
    const temporary = `${this.path}.new`;
    // One that a crash left behind would keep its own mode.
    await rm(temporary, { force: true });
    await writeFile(temporary, `${JSON.stringify(saved, null, 2)}\n`, {
      mode: OWNER_ONLY,
      flag: 'wx',
      flush: true,
    });
    await rename(temporary, this.path);
    this.saved = saved;
  }
}
