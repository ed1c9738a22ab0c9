import { aside, CharacterId, counted, type Data, event, Id, type Names, Reason, z } from '@ledger/rules';
import { favorKey, favors, terms } from './state.js';

export const FavorEvent = z.strictObject({ favor: Id, ...terms, reason: Reason });
export type FavorEvent = Data<typeof FavorEvent>;

const creditorOf = ({ creditor }: FavorEvent, names: Names) =>
  creditor === null ? 'a creditor yet to be named' : names.character(creditor);

const owes = (favor: FavorEvent, names: Names) =>
  `owes a ${favor.points}-point Favor to ${creditorOf(favor, names)}${aside(favor.reason)}`;

const settled = (state: ReturnType<typeof favors.of>, { favor }: FavorEvent) => state.remove(favorKey(favor));

export const favorOwed = favors.event({
  type: 'donnerjack.favor-owed',
  summary: 'One god comes to owe another a Favor',
  shape: FavorEvent.extend({ auction: Id.nullable() }),
  text: (favor, names) => `${names.character(favor.debtor)} ${owes(favor, names)}`,
  evolve: (state, { favor: id, debtor, creditor, points, auction }) =>
    state.set(favorKey(id), { id, debtor, creditor, points, auction }),
});

export const favorAmended = favors.event({
  type: 'donnerjack.favor-amended',
  summary: "The GM names a debt's creditor, or corrects a Favor",
  shape: FavorEvent,
  minor: true,
  text: (favor, names) => `${names.character(favor.debtor)} now ${owes(favor, names)}`,
  evolve: (state, { favor, debtor, creditor, points }) =>
    state.change(favorKey(favor), () => ({ debtor, creditor, points })),
});

export const favorCalledIn = favors.event({
  type: 'donnerjack.favor-called-in',
  summary: 'A Favor is asked for and settled',
  shape: FavorEvent,
  text: (favor, names) =>
    `${creditorOf(favor, names)} calls in the ${favor.points}-point Favor that ${names.character(favor.debtor)} owes${aside(favor.reason)}`,
  evolve: settled,
});

export const favorCancelled = favors.event({
  type: 'donnerjack.favor-cancelled',
  summary: 'The GM strikes out a Favor',
  shape: FavorEvent,
  text: (favor, names) => `${names.character(favor.debtor)} no longer ${owes(favor, names)}`,
  evolve: settled,
});

export const favorPassed = favors.event({
  type: 'donnerjack.favor-passed',
  summary: 'The holder of a Favor passes it on to another god',
  shape: FavorEvent.extend({ from: CharacterId.describe('Who held it until now') }),
  text: (favor, names) =>
    `${names.character(favor.from)} passes on a Favor: ${names.character(favor.debtor)} now ${owes(favor, names)}`,
  evolve: (state, { favor, creditor }) => state.change(favorKey(favor), () => ({ creditor })),
});

export const favorMoved = event({
  type: 'donnerjack.favor-moved',
  summary: "Tells a Favor's old sides that the GM has changed who owes or holds it. It gives the old terms",
  shape: FavorEvent,
  minor: true,
  text: (favor, names) =>
    `The GM moves a Favor: ${names.character(favor.debtor)} no longer ${owes(favor, names)}`,
});

export const favorsCashedIn = event({
  type: 'donnerjack.favors-cashed-in',
  summary: "Tells a debtor that an auction's winner has paid with Favors that they owed, which settles them",
  shape: z.strictObject({
    debtor: CharacterId,
    creditor: CharacterId,
    favors: z.array(Id),
    points: z.int().describe('Of them all'),
  }),
  text: ({ debtor, creditor, favors, points }, names) =>
    `${names.character(creditor)} cashes in ${counted(favors.length, 'Favor')} that ${names.character(debtor)} owed, worth ${counted(points, 'point')}`,
});
