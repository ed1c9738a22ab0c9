import { type Entry, type Reading, type Session, showSession, spanOfSession } from '@ledger/ledger';
import { campaign, counted, diceRolled, type Fact, isFactOf, listed } from '@ledger/rulebook';
import { durationText, MINUTE } from '@ledger/table';

/** Keeps text as text in Markdown, on one line, and keeps it from pinging a chat's members or becoming a link. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>~|&#]/g, '\\$&')
    .replace(/^([-+=])/, '\\$1')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replace(/@(?=\w)/g, '@\u200b')
    .replaceAll('://', '\\://');
}

const sentence = (text: string) => (/[.!?…。"”]$/.test(text) ? text : `${text}.`);

/** An entry in a line. Where its rolls led to something, the story keeps only that. */
function tell(reading: Reading, entry: Entry, facts: readonly Fact[]): string | undefined {
  const told = facts.filter(({ type }) => !reading.rulebook.events.get(type)?.minor);
  const outcomes = told.filter(({ type }) => type !== diceRolled.type);
  const sentences = (outcomes.length > 0 ? outcomes : told).map((fact) => sentence(reading.sight.text(fact)));
  if (sentences.length === 0) return undefined;
  const { input } = entry.command;
  const note = reading.sight.seesAll(entry) && 'note' in input ? ` *${plain(String(input.note))}*` : '';
  return `- ${plain(sentences.join(' '))}${note}`;
}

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

function dateline({ start, end }: Session, campaignName: string): string {
  const day = new Date(start.at).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  const minutes = end ? Math.round((Date.parse(end.at) - Date.parse(start.at)) / 1000 / MINUTE) : 0;
  const length = end ? (minutes > 0 ? durationText(minutes * MINUTE) : []) : 'still running';
  return `*${[plain(campaignName), day, length].flat().join(' · ')}*`;
}

/** A session's story in Markdown. It uses only headings and lists, which chats render and tables they do not. */
export async function recapOf(reading: Reading, number: number): Promise<string> {
  const session = await showSession(reading, number);
  const span = spanOfSession(reading, number);
  const byEntry = new Map<Entry, Fact[]>();
  for await (const { entry, fact } of reading.visible(span))
    byEntry.set(entry, [...(byEntry.get(entry) ?? []), fact]);

  const story = [...byEntry].flatMap(([entry, facts]) => tell(reading, entry, facts) ?? []);
  const facts = [...byEntry.values()].flat();
  const numbers = [...totalsOf(session), ...[20, 1].flatMap((face) => naturals(reading, facts, face) ?? [])];
  const undone = reading.marks.reversals.all.filter(
    ({ seq, undoes }) => undoes && seq > span.after && seq <= span.upTo,
  );
  if (undone.length > 0) numbers.push(`- Taken back: ${counted(undone.length, 'undo')}`);
  const { hash } = (await reading.at(span.upTo)).moment;
  const blocks = [
    `# Session ${number}${session.title === null ? '' : `: ${plain(session.title)}`}`,
    dateline(session, campaign.of(reading.moment.world).name),
    '## What happened',
    story.join('\n') || 'Nothing that can be told yet.',
    ...(numbers.length > 0 ? ['## By the numbers', numbers.join('\n')] : []),
    `Keep this hash, and nobody can change the story up to entry ${span.upTo} unnoticed: \`${hash}\``,
  ];
  return `${blocks.join('\n\n')}\n`;
}
