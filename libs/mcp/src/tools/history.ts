import type { ListedEvent } from '@ledger/client';
import { z } from 'zod';
import { ToolRefusal } from '../failures.js';
import { PAGE_SIZE, type Reading, readView } from '../pages.js';
import { READS, tool } from '../tool.js';

const SessionNumber = z.int().min(1).max(1_000_000);

const showSentences: Reading['show'] = ({ items }) => ({
  items: (items as ListedEvent[])
    .filter(({ padding }) => !padding)
    .map(({ entry, at, session, type, text, by, note, audience }) => ({
      entry,
      at,
      session: session ?? undefined,
      type,
      text,
      by: by ?? undefined,
      note,
      seenBy: audience === 'everyone' ? undefined : audience,
    })),
});

export const search = tool({
  name: 'search',
  description:
    'Finds what has happened, newest first, as one sentence for each event. Undone play is left out. With no arguments it gives the latest events.',
  input: z.strictObject({
    q: z.string().optional().describe('Words that must all be in the sentence'),
    type: z.string().optional().describe('Such as dice.rolled, or trump.* for a family'),
    character: z.string().optional().describe("A character's id"),
    by: z.string().optional().describe('The id of the member who sent it'),
    about: z.string().optional().describe('The id of an item, a card or any other thing'),
    session: SessionNumber.optional(),
  }),
  annotations: READS,
  run(filter, { campaign, signal }) {
    // Assistants often fill a field that they do not need with an empty string.
    const given = Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== ''));
    const query = { ...given, order: 'desc', limit: PAGE_SIZE };
    return readView(campaign, { path: '/events', query, show: showSentences }, signal);
  },
});

export const recap = tool({
  name: 'recap',
  description: "Tells one session's story in order, with its summary and highlights.",
  input: z.strictObject({
    session: SessionNumber.optional().describe('The latest by default'),
    secrets: z
      .boolean()
      .optional()
      .describe('Also tell the secrets that you may see. By default it is fit to share'),
  }),
  annotations: READS,
  async run({ session, secrets }, { campaign, signal }) {
    const [latest] = (await campaign.get('/sessions', { order: 'desc', limit: 1 }, { signal })).items;
    if (!latest)
      throw new ToolRefusal('no-session', 'No session has been started yet. search finds any play.');
    const number = session ?? latest.number;
    const { title, summary, highlights, story } = await campaign.get(
      `/sessions/${number}/recap.json`,
      { secrets },
      { signal },
    );
    const tell = ({ lines }: typeof story) => lines.map(({ entry, text }) => `#${entry} ${text}`);
    const goesOnAtEntry = story.cutAt ?? undefined;
    return {
      data: {
        session: number,
        title,
        summary,
        highlights: tell(highlights),
        story: tell(story),
        goesOnAtEntry,
      },
    };
  },
});
