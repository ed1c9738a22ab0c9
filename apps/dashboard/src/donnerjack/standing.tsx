import type { Schemas } from '@ledger/client';
import { Badge, Menu } from '../components/index.js';
import { FormButton } from '../forms/buttons.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { labelOf, listed } from '../wording.js';
import { personaName } from './actors.js';

// The parts of an aion that the Donnerjack tab and the character's sheet both show.

/** Where a god is, and how it stands with Death. */
export function Standing({
  of: { place, site, trespassed, moire, dead },
}: {
  of: Schemas['DonnerjackSheet'];
}) {
  return (
    <>
      <Badge>
        {labelOf(place)}
        {site && `: ${isolate(site)}`}
      </Badge>
      {trespassed && <Badge tone="warn">Has trespassed</Badge>}
      {(dead || moire) && <Badge tone="bad">{dead ? 'Dead' : 'Touched by the moiré'}</Badge>}
    </>
  );
}

export function AvatarsAndProges({ aion }: { aion: string }) {
  const table = useTable();
  const { avatars = [], proges = [] } = table.donnerjack ?? {};
  const own = [...avatars, ...proges].filter(({ character }) => character === aion);
  return (
    <>
      {own.map((form) => {
        const { id, name, label } = form;
        const isProge = 'empowerments' in form;
        const holds = [
          ...(isProge ? form.empowerments.map(labelOf) : []),
          ...form.personae.map((one) => personaName(table, one)),
        ];
        return (
          <div key={id} class="form">
            <span class="grow">
              {isolate(label)}{' '}
              <small>
                {form.status === 'building' ? 'unfinished proge' : isProge ? 'proge' : 'avatar'}
                {holds.length > 0 && `: ${listed(holds)}`}
              </small>
            </span>
            {table.actsFor(aion) && (
              <Menu label={`More for ${isolate(label)}`}>
                {isProge ? (
                  <>
                    <FormButton command="donnerjack.dismiss-proge" given={{ proge: id }} />
                    <FormButton
                      command="donnerjack.amend-proge"
                      given={{ proge: id }}
                      start={{ name, empowerments: form.empowerments }}
                    />
                  </>
                ) : (
                  <>
                    <FormButton command="donnerjack.withdraw" given={{ avatar: id }} />
                    <FormButton command="donnerjack.amend-avatar" given={{ avatar: id }} start={{ name }} />
                  </>
                )}
                <FormButton command="donnerjack.destroy" given={{ target: id }} />
              </Menu>
            )}
          </div>
        );
      })}
    </>
  );
}
