import {
  type Audience,
  CharacterId,
  collection,
  type CommandContext,
  type Data,
  gmAndPlayersOf,
  Id,
  IdMap,
  idMapSlice,
  newId,
  refuse,
  refuseInSecret,
  type State,
  z,
} from '@ledger/rules';

const MAX_FAVORS = 1000;

export const terms = {
  debtor: CharacterId,
  creditor: CharacterId.nullable().describe('null for an auction debt that waits for the GM to name one'),
  points: z.int(),
};

export const Favor = z
  .strictObject({ id: Id, ...terms, auction: Id.nullable().describe('The auction whose debt it is') })
  .meta({ id: 'DonnerjackFavor' });
export type Favor = Data<typeof Favor>;

/** Only outstanding Favors are kept, oldest first. */
export const favors = idMapSlice(
  'donnerjack.favors',
  IdMap.empty({
    party: ({ debtor, creditor }: Favor) => [debtor, creditor ?? []].flat(),
    debtor: ({ debtor }: Favor) => debtor,
    creditor: ({ creditor }: Favor) => creditor,
    awaitingCreditor: ({ auction, creditor }: Favor) => (creditor === null ? auction : null),
  }),
);

/** An `IdMap` puts ids that are numbers first, and Favors must stay in order of age whatever their ids. */
export const favorKey = (id: string): string => `#${id}`;

export const findFavor = (state: State, wanted: string): Favor | undefined =>
  favors.find(state, favorKey(wanted));

/** A Favor is private to its two sides, since the debt of a public bid would give away the winner's hoard. */
export function partiesTo({ debtor, creditor }: Pick<Favor, 'debtor' | 'creditor'>): Audience {
  return creditor === null ? gmAndPlayersOf(debtor) : gmAndPlayersOf(debtor, creditor);
}

export const newFavorId = (context: CommandContext, id?: string): string =>
  newId('favor', { id }, context.seq, (taken) => !!findFavor(context.state, taken));

/** Only the GM knows how many Favors there are. */
export function checkRoomForFavor({ state, sender }: CommandContext): void {
  if (favors.of(state).size >= MAX_FAVORS)
    (sender.role === 'gm' ? refuse : refuseInSecret)(
      'too-many-favors',
      `At most ${MAX_FAVORS} Favors are outstanding. Call some in, or cancel them.`,
    );
}

export const favorsView = collection({
  path: 'favors',
  noun: 'favor',
  summary: 'The outstanding Favors that you hold or owe, oldest first. The GM sees all',
  shape: Favor,
  current: (state) => favors.of(state).values(),
  find: findFavor,
  show: (favor, context) => (context.sees(partiesTo(favor)) ? favor : undefined),
});
