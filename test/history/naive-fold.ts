import { isDeepStrictEqual } from 'node:util';
import { findEvents, listItems, showItem } from '@ledger/ledger';
import {
  diceStats,
  findAccount,
  listSeries,
  listSessions,
  listStatement,
  luckStats,
} from '@ledger/projections';
import { admits, ADMIN, campaign, type DiceRolled, type RecordedEvent, type State } from '@ledger/rulebook';
import { charactersOf, findCharacter, sheetAudience } from '@ledger/table';
import type { LedgerTable } from '@test/ledger-table';
import { rulebook } from '../../apps/api/src/rulebook.js';

// The oracle: what the ledger should answer, worked from a plain list of entries with no checkpoint or projection.

interface Step {
  event: RecordedEvent<Record<string, unknown>>;
  before: State;
  after: State;
}

/** The entries that are undone or voided after some entries. */
export function leftOut(entries): Set<number> {
  const undone = new Set<number>();
  for (const { type, data } of entries.flatMap(({ events }) => events)) {
    if (type === 'ledger.undone') for (const seq of data.entries) undone.add(seq);
    if (type === 'ledger.redone') for (const seq of data.entries) undone.delete(seq);
  }
  const voidings = entries.filter(
    ({ seq, events }) => events[0].type === 'ledger.voided' && !undone.has(seq),
  );
  return new Set([...undone, ...voidings.map(({ events }) => events[0].data.entry)]);
}

/** Each entry's events, once every restatement has replaced its public ones or its secret ones. */
function restatedEvents(entries) {
  const isPublic = ({ audience }) => audience === 'everyone';
  const byEntry = new Map<number, RecordedEvent[]>(entries.map(({ seq, events }) => [seq, events]));
  for (const restating of entries
    .flatMap(({ events }) => events)
    .filter(({ type }) => type === 'ledger.restated')) {
    for (const { entry, events } of restating.data.entries) {
      const kept = byEntry.get(entry).filter((event) => isPublic(event) !== isPublic(restating));
      byEntry.set(
        entry,
        [...kept, ...events].sort((a, b) => a.seq - b.seq),
      );
    }
  }
  return byEntry;
}

/** A redaction holds at earlier positions too. */
function withoutRedacted(entries) {
  const named = entries.flatMap(({ events: [{ type, data }] }) =>
    type === 'ledger.redacted' ? data.entry : [],
  );
  const holdsWords = ({ data }) => ['text', 'title', 'note'].some((field) => field in data);
  const erased = (event) => (holdsWords(event) ? { ...event, type: 'ledger.erased', data: {} } : event);
  return entries.map((entry) =>
    named.includes(entry.seq) ? { ...entry, events: entry.events.map(erased) } : entry,
  );
}

const contentOf = ({ type, data, audience }) => ({ type, data, audience });

function fold(entries, position: number) {
  const made = withoutRedacted(entries).filter(({ seq }) => seq <= position);
  const [out, restated] = [leftOut(made), restatedEvents(made)];
  const steps: Step[] = [];
  let state = {};
  for (const { seq, command, events } of made) {
    const live = out.has(seq) ? [] : restated.get(seq);
    for (const event of live === events ? [] : events)
      if (!live.some((one) => isDeepStrictEqual(plain(contentOf(one)), plain(contentOf(event)))))
        state = rulebook.evolveUndone(state, event);
    for (const one of live) {
      const [event, before] = [{ ...one, seq: Math.min(one.seq, seq) }, state];
      state = rulebook.evolve(before, event);
      if (command.name !== 'ledger.spend-seeds') steps.push({ event, before, after: state });
    }
  }
  return { state, steps };
}

/** Rights and disclosures are today's, whatever the position. */
function eyesOf(entries, member: string) {
  const today = fold(entries, Infinity).state;
  const viewer = member === 'admin' ? ADMIN : campaign.of(today).members[member];
  const cast = rulebook.castOf(today);
  const shown = new Set();
  for (const { seq, type, data } of entries.flatMap(({ events }) => events)) {
    if (type === 'ledger.disclosed' && admits(data.to, viewer, cast))
      data.events.forEach((one) => shown.add(one));
    if (['ledger.starred', 'ledger.redacted'].includes(type) && shown.has(data.entry)) shown.add(seq);
  }
  // What is kept from the GM is kept from every member's key.
  const isReadable = (audience) => audience === 'everyone' || audience.gm || viewer === ADMIN;
  return {
    viewer,
    sees: (audience, seq?) => (isReadable(audience) && admits(audience, viewer, cast)) || shown.has(seq),
  };
}

const disclosuresOf = (entries, seq, sees) =>
  entries
    .flatMap(({ events }) => events)
    .filter(
      (one) =>
        one.type === 'ledger.disclosed' && one.data.events.includes(seq) && sees(one.audience, one.seq),
    )
    .map(({ data }) => data.to);

export interface Question {
  member: string;
  position: number;
  types: string[];
  character: string;
}

const plain = (value) => JSON.parse(JSON.stringify(value));

const filtersOf = ({ types, character }: Question) => [{ types }, { character }, { types, character }];

const readable = (state, id, sees) =>
  charactersOf(state).some((one) => one.id === id && sees(sheetAudience(one)));

const count = (counts, key: string, amount: number) => (counts[key] = (counts[key] ?? 0) + amount);

const ACCOUNTS = [...rulebook.accounts].map(([name, account]) => ({
  name,
  account,
  key: account.family ? 'gold' : '',
}));

/** Every balance in a state that a viewer may know of. */
const balancesIn = (state: State, characters: string[], sees) =>
  ACCOUNTS.flatMap(({ name, account, key }) =>
    characters.flatMap((character) => {
      const numbers = account.balancesOf(state, { character, key });
      return numbers && sees(account.audienceOf(state, character))
        ? `${name} ${character} ${numbers.balance} ${numbers.max}`
        : [];
    }),
  );

export function naiveAnswers(entries, question: Question) {
  const { state, steps } = fold(entries, question.position);
  const { viewer, sees } = eyesOf(entries, question.member);
  const context = rulebook.viewContext(state, viewer, sees, (seq) => disclosuresOf(entries, seq, sees));
  const seen = steps.filter(({ event }) => sees(event.audience, event.seq));

  const views = {};
  const lookedUp = {};
  for (const [path, view] of rulebook.views) {
    if (view.defines === 'view') {
      if (!view.query) views[path] = view.show(context, {});
      continue;
    }
    const finished = steps.flatMap(
      ({ event, before }) =>
        view.endings?.find(({ type }) => type === event.type)?.finish(event, before) ?? [],
    );
    const things = [...view.current(state), ...finished.reverse()].filter((thing) => {
      const shown = view.show(thing, context);
      return shown && view.lists?.(shown, {}) !== false;
    });
    const textOf = (thing) =>
      Object.entries(view.textIn?.(thing, context) ?? {}).map(([field, seq]) => {
        const event = withoutRedacted(entries)
          .flatMap(({ events }) => events)
          .find((one) => one.seq === seq);
        return [field, sees(event.audience, seq) ? event.data[field] : undefined];
      });
    views[path] = things.map((thing) => ({
      ...view.show(thing, context),
      ...Object.fromEntries(textOf(thing)),
    }));
    const id = things.at(-1)?.id;
    if (id) lookedUp[path] = { id, item: views[path][things.findIndex((thing) => thing.id === id)] };
  }

  const events = filtersOf(question).map(({ types, character }) =>
    seen
      .map(({ event }) => event)
      .filter((event) => !types || types.includes(event.type))
      .filter((event) => !character || rulebook.charactersIn(event).includes(character))
      .map(({ seq }) => seq),
  );

  // Any event at all that moves the number, so that a rule set cannot change it off the statement.
  const statement = (balanceOf) =>
    steps.flatMap(({ event, before, after }) => {
      const [was, balance] = [before, after].map(
        (one) => balanceOf(findCharacter(one, question.character)) ?? 0,
      );
      return was === balance ? [] : { seq: event.seq, change: balance - was, balance };
    });
  const statements = readable(state, question.character, sees) && [
    statement((sheet) => sheet?.hitPoints?.current),
    statement((sheet) => sheet?.xp),
  ];

  const rolls = seen.flatMap(({ event }) => (event.type === 'dice.rolled' ? [event.data as DiceRolled] : []));
  const faces = {};
  for (const roll of rolls)
    for (const [index, { sides }] of roll.dice.entries()) count(faces, `d${sides} ${roll.faces[index]}`, 1);
  const dice = {
    rolls: rolls.length,
    faces,
    byRollers: rolls.filter((roll) => roll.character ?? roll.member).length,
  };

  const characters = [...new Set(steps.flatMap(({ event }) => rulebook.characterCreatedBy(event) ?? []))];
  const sessions = [];
  const balances = [];
  const noteBalances = (end: State) =>
    balances.push(...balancesIn(end, characters, sees).map((balance) => `${sessions.length} ${balance}`));
  let totals;
  for (const { event, after } of steps) {
    if (event.type === 'session.started')
      sessions.push((totals = Object.fromEntries(rulebook.totals.map((name) => [name, 0]))));
    if (totals && sees(event.audience, event.seq))
      for (const [name, amount] of Object.entries(rulebook.events.get(event.type).tally?.(event.data) ?? {}))
        count(totals, name, amount);
    if (event.type !== 'session.ended') continue;
    noteBalances(after);
    totals = undefined;
  }
  if (totals) noteBalances(state);
  return plain({ state, views, lookedUp, events, statements, dice, sessions, balances: balances.sort() });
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
  const { state } = reading;
  const answers = { state, views: {}, lookedUp: {}, events: [], statements: false as unknown };
  for (const [path, view] of rulebook.views) {
    if (view.defines === 'collection')
      answers.views[path] = await everyPage((page) => listItems(reading, view, page));
    else if (!view.query) answers.views[path] = view.show(reading.viewContext(), {});
    const id = lookedUp[path]?.id;
    if (id) answers.lookedUp[path] = { id, item: await showItem(reading, view, id) };
  }
  const newestFirst = question.position % 2 === 0;
  const oldestFirst = (items) => (newestFirst ? items.reverse() : items);
  for (const filter of filtersOf(question)) {
    const found = [];
    for await (const { event } of findEvents(reading, { ...filter, newestFirst })) found.push(event.seq);
    answers.events.push(oldestFirst(found));
  }
  if (readable(state, question.character, reading.viewContext().sees)) {
    const statement = async (account) =>
      oldestFirst(
        await everyPage((page) =>
          listStatement(
            reading,
            { ...findAccount(reading, account), character: question.character },
            { ...page, newestFirst },
          ),
        ),
      )
        .filter(({ change }) => change !== 0)
        .map(({ seq, change, balance }) => ({ seq, change, balance }));
    answers.statements = [await statement('hit-points'), await statement('xp')];
  }
  return plain({ ...answers, ...(await sumsOf(reading, newestFirst)) });
}

/** What the projections that add up give. */
async function sumsOf(reading, newestFirst: boolean) {
  const [stats, { rollers }] = [await diceStats(reading, {}), await luckStats(reading)];
  const faces = Object.fromEntries(
    stats.dice.flatMap((die) =>
      Object.entries(die.faces).map(([face, times]) => [`d${die.sides} ${face}`, times]),
    ),
  );
  const imported = (await luckStats(reading, 'imported')).rollers;
  const rollsBy = (some) => some.reduce((sum, { rolls }) => sum + rolls, 0);
  const balances = [];
  for (const query of ACCOUNTS)
    for await (const { session, character, value, max } of listSeries(reading, query, {
      per: 'session',
      newestFirst,
    }))
      balances.push(`${session} ${query.name} ${character} ${value} ${max}`);
  return {
    dice: { rolls: stats.rolls, faces, byRollers: rollsBy(rollers) - rollsBy(imported) },
    sessions: (await everyPage((page) => listSessions(reading, page))).map(({ totals }) => totals),
    balances: balances.sort(),
  };
}

/** Every entry, straight from the store. */
export async function storedEntries(table: LedgerTable) {
  const entries = [];
  for await (const batch of (await table.campaign()).aggregate.log.storedAfter(0)) entries.push(...batch);
  return entries;
}

export function someQuestion(entries, chance, position = chance.int(2, entries.at(-1).seq)): Question {
  const events = entries.flatMap((entry) => entry.events);
  return {
    position,
    member: chance.pick(['gm', 'gm', 'ana', 'ben', 'cy', 'eye']),
    types: [chance.pick(events).type, chance.pick([...rulebook.events.keys()])],
    character: chance.pick(events.filter(({ type }) => type === 'character.created')).data.character,
  };
}

export async function expectNaiveAnswers(table: LedgerTable, entries, question: Question) {
  const expected = naiveAnswers(entries, question);
  const answers = await ledgerAnswers(table, question, expected.lookedUp);
  expect({ question, ...answers }).toEqual({ question, ...expected });
}
