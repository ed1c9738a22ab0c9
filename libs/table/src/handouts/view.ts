import {
  Alias,
  collection,
  type Data,
  EVERYONE,
  Id,
  type Keyed,
  Seq,
  type ViewContext,
} from '@ledger/rulebook';
import { z } from 'zod';
import { authorsAudience, type Handout, handouts } from './state.js';

export const REFUSALS = ['unknown-handout'] as const;

const unlessRedacted = 'Left out if it has been redacted';

const HandoutView = z
  .strictObject({
    id: Id,
    alias: Alias,
    title: z.string().optional().describe(unlessRedacted),
    text: z.string().optional().describe(`Markdown. ${unlessRedacted}`),
    author: Id,
    shownTo: z
      .union([z.literal(EVERYONE), z.array(Id)])
      .describe('Who has been shown it, as far as you know'),
    editions: z
      .array(Seq)
      .describe(
        'The event that began each edition that you may read, oldest first. `at` gives an earlier one',
      ),
  })
  .meta({ id: 'Handout' });

const showingsSeen = ({ showings }: Handout, context: ViewContext) =>
  showings.filter(({ audience }) => context.sees(audience));

function editionsSeen(handout: Handout, context: ViewContext) {
  const [first] = showingsSeen(handout, context);
  return handout.editions.filter(
    ({ seq }, place) => (first && place + 1 >= first.edition) || context.sees(authorsAudience(handout), seq),
  );
}

export const handoutList = collection({
  path: 'handouts',
  noun: 'handout',
  summary: 'The handouts that you may read, newest first',
  shape: HandoutView,
  current: (state) => handouts.of(state).values().reverse(),
  find: handouts.find,
  textIn(handout, context): Keyed<number> {
    const latest = editionsSeen(handout, context).at(-1);
    return latest ? { title: latest.titleAt, text: latest.textAt } : {};
  },
  show(handout, context): Data<typeof HandoutView> | undefined {
    const { id, alias, author } = handout;
    const editions = editionsSeen(handout, context).map(({ seq }) => seq);
    if (editions.length === 0) return undefined;
    const lists = showingsSeen(handout, context).map(({ to }) => to);
    const members = [...new Set(lists.flatMap((to) => to ?? []))];
    return { id, alias, author, shownTo: lists.includes(undefined) ? EVERYONE : members, editions };
  },
});
