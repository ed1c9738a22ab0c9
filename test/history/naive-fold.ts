import { findEvents, listItems, showItem } from '@ledger/ledger';
import { admits, ADMIN, campaign, type Fact, type World } from '@ledger/rulebook';
import { ACCOUNTS, charactersOf, findCharacter, sheetAudience } from '@ledger/table';
import type { LedgerTable } from '@test/ledger-table';
import { statementOf } from '../../apps/api/src/reports/statement.js';
import { rulebook } from '../../apps/api/src/rulebook.js';

// The oracle: what the ledger should answer, worked from a plain list of entries with no page, checkpoint or index.

interface Step {
  fact: Fact<Record<string, unknown>>;
  before: World;
  after: World;
}

function liveEntries(entries, position: number) {
  const made = entries.filter(({ seq }) => seq <= position);
  const undone = new Set();
  for (const { type, data } of made.flatMap(({ events }) => events)) {
    if (type === 'ledger.undone') for (const seq of data.entries) undone.add(seq);
    if (type === 'ledger.redone') for (const seq of data.entries) undone.delete(seq);
  }
  return made.filter(({ seq }) => !undone.has(seq));
}

function fold(entries, position: number) {
  const steps: Step[] = [];
  let world = {};
  for (const fact of liveEntries(entries, position).flatMap(({ events }) => events)) {
    const before = world;
    world = rulebook.evolve(before, fact);
    steps.push({ fact, before, after: world });
  }
  return { world, steps };
}

/** Rights and disclosures are today's, whatever the position. */
function eyesOf(entries, member: string) {
  const today = fold(entries, Infinity).world;
  const viewer = member === 'admin' ? ADMIN : campaign.of(today).members[member];
  const cast = rulebook.castOf(today);
  const shown = new Set(
    entries
      .flatMap(({ events }) => events)
      .filter(({ type, data }) => type === 'ledger.disclosed' && admits(data.to, viewer, cast))
      .flatMap(({ data }) => data.events),
  );
  return { viewer, sees: (audience, seq?) => admits(audience, viewer, cast) || shown.has(seq) };
}

export interface Question {
  member: string;
  position: number;
  types: string[];
  character: string;
}

const plain = (value) => JSON.parse(JSON.stringify(value));

const filtersOf = ({ types, character }: Question) => [{ types }, { character }, { types, character }];

const readable = (world, id, sees) =>
  charactersOf(world).some((one) => one.id === id && sees(sheetAudience(one)));

export function naiveAnswers(entries, question: Question) {
  const { world, steps } = fold(entries, question.position);
  const { viewer, sees } = eyesOf(entries, question.member);
  const look = rulebook.look(world, viewer, sees);
  const seen = steps.filter(({ fact }) => sees(fact.audience, fact.seq));

  const views = {};
  const lookedUp = {};
  for (const [path, view] of rulebook.views) {
    if (view.part === 'view') {
      if (!view.query) views[path] = view.show(look, {});
      continue;
    }
    const finished = steps.flatMap(
      ({ fact, before }) => view.endings?.find(({ type }) => type === fact.type)?.finish(fact, before) ?? [],
    );
    const things = [...view.current(world), ...finished.reverse()].filter((thing) => view.show(thing, look));
    views[path] = things.map((thing) => view.show(thing, look));
    const id = things.at(-1)?.id;
    if (id) lookedUp[path] = { id, item: views[path][things.findIndex((thing) => thing.id === id)] };
  }

  const events = filtersOf(question).map(({ types, character }) =>
    seen
      .map(({ fact }) => fact)
      .filter((fact) => !types || types.includes(fact.type))
      .filter((fact) => !character || rulebook.charactersIn(fact).includes(character))
      .map(({ seq }) => seq),
  );

  // Any event at all that moves the number, so that a rule set cannot change it off the statement.
  const statement = (balanceOf) =>
    steps.flatMap(({ fact, before, after }) => {
      const [was, balance] = [before, after].map(
        (one) => balanceOf(findCharacter(one, question.character)) ?? 0,
      );
      return was === balance ? [] : { seq: fact.seq, change: balance - was, balance };
    });
  const statements = readable(world, question.character, sees) && [
    statement((sheet) => sheet?.hitPoints?.current),
    statement((sheet) => sheet?.xp),
  ];
  return plain({ world, views, lookedUp, events, statements });
}

async function everyPage(page) {
  const items = [];
  for (let after; after !== null;) {
    const list = await page({ after, limit: 25 });
    items.push(...list.items);
    after = list.next;
  }
  return items;
}

/** The same questions, put to the ledger. `lookedUp` says which items to fetch by id. */
export async function ledgerAnswers(table: LedgerTable, question: Question, lookedUp) {
  const reading = await table.read(question.member, question.position);
  const { world } = reading.moment;
  const answers = { world, views: {}, lookedUp: {}, events: [], statements: false as unknown };
  for (const [path, view] of rulebook.views) {
    if (view.part === 'collection')
      answers.views[path] = await everyPage((page) => listItems(reading, view, page));
    else if (!view.query) answers.views[path] = view.show(reading.look(), {});
    const id = lookedUp[path]?.id;
    if (id) answers.lookedUp[path] = { id, item: await showItem(reading, view, id) };
  }
  const newestFirst = question.position % 2 === 0;
  const oldestFirst = (items) => (newestFirst ? items.reverse() : items);
  for (const filter of filtersOf(question)) {
    const found = [];
    for await (const { fact } of findEvents(reading, { ...filter, newestFirst })) found.push(fact.seq);
    answers.events.push(oldestFirst(found));
  }
  if (readable(world, question.character, reading.sight.sees)) {
    const statement = async (account) =>
      oldestFirst(
        await everyPage((page) =>
          statementOf(reading, question.character, account, { ...page, newestFirst }),
        ),
      )
        .filter(({ change }) => change !== 0)
        .map(({ seq, change, balance }) => ({ seq, change, balance }));
    answers.statements = [await statement(ACCOUNTS['hit-points']), await statement(ACCOUNTS.xp)];
  }
  return plain(answers);
}

/** Every entry, straight from the store. */
export async function storedEntries(table: LedgerTable) {
  const entries = [];
  for await (const batch of (await table.campaign()).projection.log.storedAfter(0)) entries.push(...batch);
  return entries;
}

export function someQuestion(entries, chance, position = chance.int(2, entries.at(-1).seq)): Question {
  const facts = entries.flatMap(({ events }) => events);
  return {
    position,
    member: chance.pick(['gm', 'gm', 'ana', 'ben', 'cy', 'eye']),
    types: [chance.pick(facts).type, chance.pick([...rulebook.events.keys()])],
    character: chance.pick(facts.filter(({ type }) => type === 'character.created')).data.character,
  };
}

export async function expectNaiveAnswers(table: LedgerTable, entries, question: Question) {
  const expected = naiveAnswers(entries, question);
  const answers = await ledgerAnswers(table, question, expected.lookedUp);
  expect({ question, ...answers }).toEqual({ question, ...expected });
}
