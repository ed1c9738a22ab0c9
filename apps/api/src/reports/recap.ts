import { type Entry, type Reading, type Session, showSession, spanOfSession } from '@ledger/ledger';
import { campaign, counted, diceRolled, type Fact, isFactOf, listed, type World } from '@ledger/rulebook';
import { charactersOf, durationText, MINUTE } from '@ledger/table';
import { plain } from './markdown.js';
import { storyOf } from './story.js';

/** Who rolled a natural 20 or 1 on a d20 that counted, as in "Corwin (twice)". */
function naturals(reading: Reading, facts: readonly Fact[], face: number): string | undefined {
  const names = reading.rulebook.namesIn(reading.sight.head.world);
  const times = new Map<string, number>();
  for (const fact of facts) {
    if (!isFactOf(diceRolled, fact) || fact.data.character === undefined) continue;
    const { character, dice, faces } = fact.data;
    const hits = dice.filter(
      ({ sides, kept }, index) => sides === 20 && kept && faces[index] === face,
    ).length;
    if (hits > 0) times.set(character, (times.get(character) ?? 0) + hits);
  }
  const rollers = [...times].map(
    ([id, count]) => plain(names.character(id)) + (count > 1 ? ` (${count} times)` : ''),
  );
  return rollers.length > 0 ? `- Natural ${face}: ${listed(rollers)}` : undefined;
}

/** `hitPointsLost` gives "Hit points lost". */
function totalsOf({ totals }: Session): string[] {
  const title = (key: string) =>
    key
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/^xp\b|^./, (start) => start.toUpperCase());
  return Object.entries(totals).flatMap(([key, total]) => (total > 0 ? `- ${title(key)}: ${total}` : []));
}

/** How the player characters who took part were left. Their sheets are always open. */
function standings({ rulebook }: Reading, world: World, facts: readonly Fact[]): string[] {
  const tookPart = new Set(facts.flatMap((fact) => rulebook.charactersIn(fact)));
  return charactersOf(world).flatMap(({ id, kind, name, hitPoints, xp, conditions }) => {
    const standing = [
      hitPoints ? `${hitPoints.current} of ${counted(hitPoints.max, 'hit point')}` : [],
      xp > 0 ? `${xp} XP` : [],
      conditions.map(plain),
    ].flat();
    return kind === 'pc' && tookPart.has(id) && standing.length > 0
      ? `- **${plain(name)}**: ${standing.join(', ')}`
      : [];
  });
}

const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];

function dateline({ start, end }: Session, campaignName: string, timeZone: string): string {
  const day = new Date(start.at).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone });
  const minutes = end ? Math.round((Date.parse(end.at) - Date.parse(start.at)) / 1000 / MINUTE) : 0;
  const length = end ? (minutes > 0 ? durationText(minutes * MINUTE) : []) : 'still running';
  return `*${[plain(campaignName), day, length].flat().join(' · ')}*`;
}

/** A session's story in Markdown. It uses only headings and lists, which chats render and tables they do not. */
export async function recapOf(reading: Reading, number: number, timeZone = 'UTC'): Promise<string> {
  const session = await showSession(reading, number);
  const span = spanOfSession(reading, number);
  const byEntry = new Map<Entry, Fact[]>();
  for await (const { entry, fact } of reading.visible(span))
    byEntry.set(entry, [...(byEntry.get(entry) ?? []), fact]);

  const story = storyOf(reading, byEntry);
  const facts = [...byEntry.values()].flat();
  const numbers = [...totalsOf(session), ...[20, 1].flatMap((face) => naturals(reading, facts, face) ?? [])];
  const undone = reading.marks.reversals.all.filter(
    ({ seq, undoes }) => undoes && seq > span.after && seq <= span.upTo,
  );
  if (undone.length > 0) numbers.push(`- Undos: ${undone.length}`);
  // Like the story, the standings leave out what has been undone since.
  const { hash, world } = await reading.projection.timeline.momentAt(span.upTo, reading.moment.seq);
  const blocks = [
    `# Session ${number}${session.title === null ? '' : `: ${plain(session.title)}`}`,
    dateline(session, campaign.of(reading.moment.world).name, timeZone),
    ...section('What happened', story.length > 0 ? story : ['Nothing that can be told yet.']),
    ...section('Where everyone stands', standings(reading, world, facts)),
    ...section('By the numbers', numbers),
    `Keep this hash, and nobody can change the story up to entry ${span.upTo} unnoticed: \`${hash}\``,
  ];
  return `${blocks.join('\n\n')}\n`;
}
