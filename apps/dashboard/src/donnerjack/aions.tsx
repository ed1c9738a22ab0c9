import { Ask, Do } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import type { GameViews } from '../ledger/views.js';
import { Menu } from '../parts/menu.js';
import { Badge, Facts, Panel } from '../parts/panel.js';
import { Who } from '../parts/who.js';
import { labelOf, listed } from '../wording.js';
import { personaName } from './actors.js';
import { ATTRIBUTES, rankText } from './attributes.js';

export function Aions({ game }: { game: GameViews<'donnerjack'> }) {
  const table = useTable();
  const acts = (id: string) => table.plays(id) && table.at === undefined;
  return (
    <Panel title="Aions and their ranks" tools={<Ask command="donnerjack.set-sheet" />}>
      <ul class="tiles">
        {table.cast.map(({ id, name, donnerjack: sheet }) => {
          if (!sheet) return null;
          const { ranks, place, site, moire, dead } = sheet;
          const given = { character: id };
          const forms = [...game.avatars, ...game.proges].filter(({ character }) => character === id);
          return (
            <li key={id} class="tile" aria-label={name}>
              <header>
                <Who id={id} />
                {acts(id) && (
                  <Menu label={`More for ${name}`}>
                    <Ask command="donnerjack.manifest" given={given}>
                      Manifest an avatar
                    </Ask>
                    <Ask command="donnerjack.move" given={given} />
                    <Ask command="donnerjack.buy-algorithm" given={given} />
                    <Ask command="donnerjack.award-points" given={given} />
                    <Do command="donnerjack.mark-moire" input={{ ...given, marked: !moire }}>
                      {moire ? 'Lift the moire' : 'Mark with the moire'}
                    </Do>
                    <Ask command={dead ? 'donnerjack.revive' : 'donnerjack.claim'} given={given} />
                  </Menu>
                )}
              </header>
              <div class="chips">
                <Badge>{site ?? labelOf(place)}</Badge>
                {sheet.hoard !== undefined && <Badge tone="secret">Hoard {sheet.hoard}</Badge>}
                {(dead || moire) && <Badge tone="bad">{dead ? 'Dead' : 'Moire'}</Badge>}
              </div>
              {ranks && (
                <Facts
                  of={Object.fromEntries(ATTRIBUTES.map((one) => [labelOf(one), rankText(ranks[one])]))}
                />
              )}
              {forms.map((form) => {
                const isProge = 'empowerments' in form;
                const holds = [
                  ...(isProge ? form.empowerments.map(labelOf) : []),
                  ...form.personae.map((one) => personaName(table, one)),
                ];
                return (
                  <div key={form.id} class="form">
                    <span class="grow">
                      {form.name}{' '}
                      <small>
                        {isProge ? 'proge' : 'avatar'}
                        {holds.length > 0 && `: ${listed(holds)}`}
                      </small>
                    </span>
                    {acts(id) && (
                      <Menu label={`More for ${form.name}`}>
                        {isProge ? (
                          <Ask command="donnerjack.dismiss-proge" given={{ proge: form.id }} />
                        ) : (
                          <Ask command="donnerjack.withdraw" given={{ avatar: form.id }} />
                        )}
                        <Ask command="donnerjack.destroy" given={{ target: form.id }} />
                      </Menu>
                    )}
                  </div>
                );
              })}
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
