import { LedgerTable } from '@test/ledger-table';
import { donnerjackMoves } from '@test/moves/donnerjack';
import { playAtRandom } from '@test/random-play';
import { sample } from '@test/sweeps';

/** Every reference from one part of the state to another that leads nowhere. */
function looseEnds(state) {
  const of = (slice: string) => {
    const own = state[`donnerjack.${slice}`] ?? {};
    return own.items ? Object.fromEntries(own.items) : own;
  };
  const [aions, avatars, proges, personae] = ['aions', 'avatars', 'proges', 'personae'].map(of);
  const { declarations = {}, runs = {}, defends, held = [] } = of('conflict');
  const isAtHome = ({ status, host, owner }) =>
    status === 'manifest' || status === 'haqued'
      ? (status === 'manifest' ? avatars : proges)[host]?.aion === owner
      : host === null && (owner === null) === (status === 'lost');
  return [
    ...Object.values(personae).filter((persona) => !isAtHome(persona)),
    ...Object.values(of('auctions')).filter(({ persona }) => personae[persona]?.status !== 'lost'),
    ...Object.values(aions).filter(({ hoard, seeds }) => hoard < 0 || seeds < 0),
    ...[
      ...Object.keys({ ...declarations, ...runs }),
      ...(defends?.values() ?? []).map(({ actor }) => actor),
      ...held.map(({ target }) => target),
    ].filter((id) => !(aions[id] ?? avatars[id] ?? proges[id])),
  ];
}

it.each(sample([1, 2, 3]))(
  'leaves no loose end under random play with undo and redo (seed %d)',
  async (seed) => {
    const table = await LedgerTable.create();
    const afterEach = (state) => expect(looseEnds(state)).toEqual([]);
    const entries = await playAtRandom(table, [donnerjackMoves], { seed, steps: 400, afterEach });
    expect(entries.filter(({ events }) => events[0].type === 'ledger.undone').length).toBeGreaterThan(5);
    await table.close();
  },
);
