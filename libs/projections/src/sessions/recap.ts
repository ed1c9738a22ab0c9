import { isImported, paced, type Reader, type Span, spanOfSession, visibleEvents } from '@ledger/ledger';
import { counted, diceRolled, isEventOf, listed, type State } from '@ledger/rulebook';
import { charactersOf, rollFollowed } from '@ledger/table';
import { dateline } from './dateline.js';
import { paragraphs, Section, typed } from './markdown.js';
import { changesSince, undosThatStand } from './reversals.js';
import { type Session, showSession } from './sessions.js';
import { joined, starredLines, type StoryLine, storyLines, toMarkdown, type Rename } from './story.js';
import { titleOf } from './titles.js';

const NATURALS = [20, 1];
const MOST_ROLLERS_NAMED = 50;

/** Who took part in a session, and how often each rolled a natural 20 or 1 on a d20 that counted. */
async function findParticipants(reader: Reader, span: Span) {
  const ids = new Set<string>();
  const naturals = new Map(NATURALS.map((face) => [face, new Map<string, number>()]));
  for await (const { event } of visibleEvents(reader, span)) {
    if (isImported(event, reader.rulebook)) continue;
    for (const id of reader.rulebook.charactersIn(event)) ids.add(id);
    const isRoll = isEventOf(diceRolled, event) || isEventOf(rollFollowed, event);
    if (!isRoll || event.data.character === undefined) continue;
    const { character, dice, faces } = event.data;
    for (const [index, { sides, kept }] of dice.entries()) {
      const times = sides === 20 && kept ? naturals.get(faces[index] ?? 0) : undefined;
      times?.set(character, (times.get(character) ?? 0) + 1);
    }
  }
  return { ids, naturals };
}

/** Adds the id to a name that two of these characters share in any of the states, as in "Guard (guard-2)". */
function keepingApart(
  { rulebook, viewerFilter: { viewer } }: Reader,
  ids: ReadonlySet<string>,
  states: readonly State[],
): Rename {
  const holders = new Map<string, Set<string>>();
  for (const names of states.map((state) => rulebook.namesIn(state, rulebook.castOf(state, viewer)))) {
    for (const id of ids)
      holders.set(names.character(id), (holders.get(names.character(id)) ?? new Set<string>()).add(id));
  }
  return (name, id) => {
    const sharing = holders.get(name);
    return sharing && (sharing.size > 1 || !sharing.has(id)) ? `${name} (${id})` : name;
  };
}

/** "Corwin (2 times) and Random". */
function listRollers(times: ReadonlyMap<string, number>, nameOf: (id: string) => string): string {
  const named = [...times]
    .slice(0, MOST_ROLLERS_NAMED)
    .map(([id, count]) => typed(nameOf(id)) + (count > 1 ? ` (${count} times)` : ''));
  return listed(times.size > named.length ? [...named, counted(times.size - named.length, 'other')] : named);
}

const describeTotals = ({ totals }: Session): string[] =>
  Object.entries(totals).flatMap(([key, total]) => (total > 0 ? `${titleOf(key)}: ${total}` : []));

/** How the player characters who took part were left. Their sheets are always open. */
async function describeParty(state: State, tookPart: ReadonlySet<string>, rename: Rename): Promise<Section> {
  const section = new Section('Where everyone stands');
  for await (const { id, kind, label, hitPoints, xp, conditions } of paced(charactersOf(state))) {
    if (section.isCut) break;
    if (kind !== 'pc' || !tookPart.has(id)) continue;
    const numbers = [
      hitPoints ? `${hitPoints.current} of ${counted(hitPoints.max, 'hit point')}` : [],
      xp > 0 ? `${xp} XP` : [],
      conditions.map(typed),
    ].flat();
    if (numbers.length > 0) section.add(`**${typed(rename(label, id))}**: ${numbers.join(', ')}`);
  }
  return section;
}

async function tell(title: string, lines: AsyncIterable<StoryLine>): Promise<Section> {
  const section = new Section(title);
  for await (const line of lines) {
    section.add(toMarkdown(line), `The story goes on in the ledger, from entry ${line.entry}.`);
    if (section.isCut) break;
  }
  return section;
}

/** What a recap is made from, in either of its forms. */
export async function readRecap(reader: Reader, number: number) {
  const session = await showSession(reader, number);
  const span = spanOfSession(reader, number);
  // Like the story, the sheets leave out what has been undone since.
  const { hash, state } = await reader.stateAt(span.upTo);
  const today = reader.viewerFilter.head.state;
  const { ids, naturals } = await findParticipants(reader, span);
  const rename = keepingApart(reader, ids, [today, state]);
  const highlights = starredLines(reader, span, rename);
  const story = joined(storyLines(reader, span, rename));
  return { session, span, hash, state, ids, naturals, rename, highlights, story };
}

/** A session's story in Markdown. It uses only headings and lists, which chats render and tables they do not. */
export async function writeRecap(reader: Reader, number: number, timeZone = 'UTC'): Promise<string> {
  const { session, span, hash, state, ids, naturals, rename, ...lines } = await readRecap(reader, number);
  const names = reader.viewerFilter.names;

  const numbers = new Section('By the numbers');
  for (const total of describeTotals(session)) numbers.add(total);
  for (const [face, times] of naturals)
    if (times.size > 0)
      numbers.add(`Natural ${face}: ${listRollers(times, (id) => rename(names.character(id), id))}`);
  const undos = undosThatStand(reader, span);
  if (undos > 0) numbers.add(`Undos: ${undos}`);

  const blocks = [
    `# Session ${number}${session.title === null ? '' : `: ${typed(session.title)}`}`,
    await dateline(reader, session, timeZone),
    ...paragraphs(session.summary ?? ''),
    ...(await tell('Highlights', lines.highlights)).blocks(),
    ...(await tell('What happened', lines.story)).blocks('Nothing that can be told yet.'),
    ...(await describeParty(state, ids, rename)).blocks(),
    ...numbers.blocks(),
    ...(await changesSince(reader, span, rename)).blocks(),
    `Keep this hash, and nobody can change the story up to entry ${span.upTo} unnoticed: \`${hash}\``,
  ];
  return `${blocks.join('\n\n')}\n`;
}
