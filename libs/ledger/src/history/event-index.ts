import { type Fact, isId, isRecord, lookup, type Rulebook } from '@ledger/rulebook';
import type { Shelf } from '../campaigns/shelf.js';
import { GENESIS } from '../format/entry.js';
import { Turns } from '../turns.js';
import { entriesIn, type EntrySource, PAGE, pageOf, pagesIn, type Span } from './pages.js';

const CHAPTER = 64 * PAGE;

/** For each tag, the pages of one chapter that hold an event with it. */
export interface Chapter {
  upTo: number;
  /** The last entry indexed, by which a stored chapter is known to belong to this chain. */
  last: { seq: number; hash: string };
  readonly pages: Record<string, number[]>;
}

export const tags = {
  type: (type: string) => type,
  character: (id: string) => `@${id}`,
  /** An event of this type that names this character, or holds this id in a top-level field. */
  about: (type: string, id: string) => `${type}@${id}`,
};

/**
 * Lets a filtered read skip the pages that hold nothing for it. A chapter is indexed when a read first needs it, so
 * commands pay nothing. It knows nothing of audiences or undo: readers still filter what they find.
 */
export class EventIndex {
  private readonly turns = new Turns();

  constructor(
    private readonly rulebook: Rulebook,
    private readonly source: EntrySource,
    private readonly shelf: Shelf,
  ) {}

  /** The pages within a span that hold an event with any of these tags. */
  async *pagesWith(wanted: readonly string[], span: Span): AsyncGenerator<Span> {
    for (const part of pagesIn(span, CHAPTER)) {
      const { pages } = await this.turns.take(() =>
        this.chapter(Math.floor(part.after / CHAPTER), part.upTo),
      );
      const holding = new Set(wanted.flatMap((tag) => lookup(pages, tag) ?? []));
      for (const page of pagesIn(part)) if (holding.has(pageOf(page.upTo))) yield page;
    }
  }

  private async chapter(number: number, upTo: number): Promise<Chapter> {
    const chapter = (await this.shelf.chapter(number, (stored) => this.isOurs(stored))) ?? {
      upTo: number * CHAPTER,
      last: { seq: 0, hash: GENESIS },
      pages: {},
    };
    if (chapter.upTo >= upTo) return chapter;
    for await (const entry of entriesIn(this.source, { after: chapter.upTo, upTo })) {
      const page = pageOf(entry.seq);
      for (const tag of entry.events.flatMap((fact) => this.tagsOf(fact))) {
        const pages = (chapter.pages[tag] ??= []);
        if (pages.at(-1) !== page) pages.push(page);
      }
      chapter.last = { seq: entry.seq, hash: entry.hash };
    }
    chapter.upTo = upTo;
    this.shelf.keepChapter(number, chapter, { whole: upTo === (number + 1) * CHAPTER });
    return chapter;
  }

  /** A store restored from a backup may share the chapter's last entry, and have gone on differently from there. */
  private async isOurs({ last, upTo }: Chapter): Promise<boolean> {
    return (await this.source.between(last.seq - 1, upTo)).at(-1)?.hash === last.hash;
  }

  private tagsOf(fact: Fact): string[] {
    const characters = this.rulebook.charactersIn(fact);
    const fields = isRecord(fact.data) ? Object.values(fact.data) : [];
    const ids = fields.filter((value): value is string => typeof value === 'string' && isId(value));
    return [
      tags.type(fact.type),
      ...characters.map(tags.character),
      ...[...characters, ...ids].map((id) => tags.about(fact.type, id)),
    ];
  }
}
