import { isDeepStrictEqual } from 'node:util';
import type { ListedEvent } from '@ledger/client';
import { z } from 'zod';
import { whoSees } from '../compact.js';
import { ToolRefusal } from '../failures.js';
import { resolveNames } from '../names.js';
import { PAGE_SIZE, type Reading, readView } from '../pages.js';
import { READS, tool } from '../tool.js';

const SessionNumber = z.int().min(1).max(1_000_000);

const showSentences: Reading['show'] = ({ items }) => ({
  items: (items as ListedEvent[])
    .filter(({ padding }) => !padding)
    .map(({ entry, at, session, type, text, by, note, ...event }) => ({
      entry,
      at,
      session: session ?? undefined,
      type,
      text,
      by: by ?? undefined,
      note,
      seenBy: whoSees(event),
    })),
});

/** Rolls from Foundry and Roll20 have types of their own, which whoever asks for rolls wants too. */
const withLoggedRolls = (type: string) => (/(^|,)\s*dice\.(rolled|\*)/i.test(type) ? `${type},roll.*` : type);

const NOTHING_FOUND =
  'Nothing matches. A misspelt type, or a name as about, finds nothing either: q takes plain words.';

export const search = tool({
  name: 'search',
  description:
    'Finds what has happened, newest first, as one sentence for each event. Undone play is left out. With no arguments it gives the latest events.',
  input: z.strictObject({
    q: z.string().optional().describe('Words that must all be in the sentence'),
    type: z
      .string()
      .optional()
      .describe('Such as dice.rolled, which finds rolls from Foundry too, or trump.* for a family'),
    character: z.string().optional().describe("A character's id or name"),
    by: z.string().optional().describe('The id or name of the member who sent it'),
    about: z.string().optional().describe('The id of an item, a card or any other thing'),
    session: SessionNumber.optional(),
  }),
  annotations: READS,
  async run({ type, ...filter }, context) {
    // Assistants often fill a field that they do not need with an empty string.
    const fields = Object.entries({ ...filter, type: type && withLoggedRolls(type) });
    const given = await resolveNames(Object.fromEntries(fields.filter(([, value]) => value !== '')), context);
    const query = { ...given, order: 'desc', limit: PAGE_SIZE };
    const found = await readView(
      context.campaign,
      { path: '/events', query, show: showSentences },
      context.signal,
    );
    const isEmpty = !found.more && isDeepStrictEqual(found.data, { items: [] });
    return isEmpty && [type, filter.about].some(Boolean) ? { ...found, note: NOTHING_FOUND } : found;
  },
});

const toLine = ({ entry, text }: { entry: number; text: string }) => `#${entry} ${text}`;

export const recap = tool({
  name: 'recap',
  description: "Tells one session's story in order, with its summary and highlights.",
  input: z.strictObject({
    session: SessionNumber.optional().describe('The latest by default'),
    secrets: z
      .boolean()
      .optional()
      .describe('Also tell the secrets that you may see, each as {secret}. By default it is fit to share'),
  }),
  annotations: READS,
  async run({ session, secrets }, { campaign, signal }) {
    const [latest] = (await campaign.get('/sessions', { order: 'desc', limit: 1 }, { signal })).items;
    if (!latest)
      throw new ToolRefusal('no-session', 'No session has been started yet. search finds any play.');
    const number = session ?? latest.number;
    const path = `/sessions/${number}/recap.json` as const;
    const { view: shared, seq: at } = await campaign.snapshot(path, {}, { signal });
    const told = secrets ? await campaign.get(path, { secrets, at }, { signal }) : shared;
    const { title, summary, story } = told;
    const tell = (part: 'highlights' | 'story') => {
      const known = new Set(shared[part].lines.map(toLine));
      return told[part].lines.map(toLine).map((line) => (known.has(line) ? line : { secret: line }));
    };
    const goesOnAtEntry = story.cutAt ?? undefined;
    return {
      data: {
        session: number,
        title,
        summary,
        highlights: tell('highlights'),
        story: tell('story'),
        goesOnAtEntry,
      },
    };
  },
});
