import type { Schemas } from '@ledger/client';
import { List, Loaded } from '../components/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { counted, formatNumber } from '../wording.js';

type Roller = Schemas['Luck']['rollers'][number];
type Year = Roller['years'][number];

/** A bar is full at this many standard deviations, which fair dice pass about once in 370 times. */
const FULL_BAR = 3;

function luckText(luck: number | null): string {
  if (luck === null || Math.abs(luck) < 1) return 'Ordinary';
  const word = luck > 0 ? 'Lucky' : 'Unlucky';
  return Math.abs(luck) < 2 ? word : `Very ${word.toLowerCase()}`;
}

export function Rollers() {
  const { api, at, revision } = useTable();
  const read = useRead(() => api.get('/stats/luck', { at }), [useDebounced(at), useDebounced(revision)]);
  return (
    <Loaded read={read}>
      {({ rollers, truncated }) => (
        <>
          <List class="tiles" of={rollers} empty="Nobody has rolled where you could see.">
            {(roller, index) => <RollerTile key={index} roller={roller} />}
          </List>
          {rollers.length > 0 && (
            <small>
              Luck weighs every die against a fair one. A fair d20 averages 10.5.
              {truncated && ` These are the ${rollers.length} who rolled most.`}
            </small>
          )}
        </>
      )}
    </Loaded>
  );
}

function RollerTile({ roller }: { roller: Roller }) {
  const { name, rolls, d20s, twenties, ones, luck, years } = roller;
  return (
    <li class="tile">
      <header>
        <strong>{name}</strong> <small>{luckText(luck)}</small>
      </header>
      <small>
        {counted(rolls, 'roll')}
        {d20s > 0 &&
          `, with ${counted(twenties, 'twenty', 'twenties')} and ${counted(ones, 'one')} on ${counted(d20s, 'd20')}`}
      </small>
      {years.length > 0 && (
        <table class="luck" aria-label={`${name}, by year`}>
          <thead>
            <tr>
              <th scope="col">Year</th>
              <th scope="col">Rolls</th>
              <th scope="col">d20</th>
              <th scope="col">Luck</th>
            </tr>
          </thead>
          <tbody>
            {years.map((year) => (
              <YearRow key={year.year} of={year} />
            ))}
          </tbody>
        </table>
      )}
    </li>
  );
}

function YearRow({ of: { year, rolls, average, luck } }: { of: Year }) {
  const share = Math.max(-1, Math.min(1, (luck ?? 0) / FULL_BAR));
  return (
    <tr>
      <th scope="row">{year}</th>
      <td>{formatNumber(rolls)}</td>
      <td>{average?.toFixed(1) ?? '–'}</td>
      <td>
        <span
          class={share < 0 ? 'luck-bar below' : 'luck-bar'}
          role="img"
          aria-label={luckText(luck)}
          title={luckText(luck)}
          style={{ '--share': Math.abs(share) }}
        />
      </td>
    </tr>
  );
}
