import type { Schemas } from '@ledger/client';
import { Badge, CharacterName, DescriptionList, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { counted, isolate, labelOf, listed } from '../wording.js';
import { personaName } from './actors.js';

type AionView = Schemas['DonnerjackSheet'];

export const ATTRIBUTES = ['anima', 'genius', 'proge', 'will'] as const;

const SUFFIXES: Readonly<Record<string, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

export const rankText = (rank: number): string => `${rank}${SUFFIXES[ordinals.select(rank)] ?? 'th'}`;

export function Aions() {
  const table = useTable();
  return (
    <Panel title="Aions and their ranks" tools={<FormButton command="donnerjack.set-sheet" />}>
      <ul class="tiles">
        {[...table.cast, ...table.prepared].map(({ id, name, kind, open, hidden, donnerjack: sheet }) => {
          if (!sheet) return null;
          const { ranks, trespassed, moire, dead } = sheet;
          const given = { character: id };
          return (
            <li key={id} class="tile" aria-label={name}>
              <header>
                <CharacterName id={id} />
                {table.actsFor(id) && (
                  <Menu label={`More for ${isolate(name)}`}>
                    <FormButton command="donnerjack.manifest" given={given}>
                      Manifest an avatar
                    </FormButton>
                    <FormButton command="donnerjack.move" given={given} />
                    <FormButton command="donnerjack.buy-algorithm" given={given} />
                    <FormButton command="donnerjack.spend-points" given={given} />
                    <FormButton command="donnerjack.grant-proge" given={given} />
                    <FormButton command="donnerjack.award-points" given={given} />
                    <SendButton command="donnerjack.mark-moire" input={{ ...given, marked: !moire }}>
                      {moire ? 'Lift the moiré' : 'Mark with the moiré'}
                    </SendButton>
                    <SendButton
                      command="donnerjack.mark-trespass"
                      input={{ ...given, trespassed: !trespassed }}
                    >
                      {trespassed ? 'Pardon the trespass' : 'Record a trespass'}
                    </SendButton>
                    <FormButton command={dead ? 'donnerjack.revive' : 'donnerjack.claim'} given={given} />
                  </Menu>
                )}
              </header>
              <div class="chips">
                {hidden && <Badge tone="secret">Hidden</Badge>}
                <AionBadges of={sheet} />
                {sheet.hoard !== undefined && (
                  <Badge tone={kind === 'npc' && open ? undefined : 'secret'}>
                    Hoard {sheet.hoard}
                    {!!sheet.seeds && `, ${counted(sheet.seeds, 'Seed')}`}
                  </Badge>
                )}
              </div>
              {ranks && (
                <DescriptionList
                  of={Object.fromEntries(ATTRIBUTES.map((one) => [labelOf(one), rankText(ranks[one])]))}
                />
              )}
              <AvatarsAndProges aion={id} />
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

/** Badges for an aion's place, and for whether it has trespassed, bears the moiré or is dead. */
export function AionBadges({ of: { place, site, trespassed, moire, dead } }: { of: AionView }) {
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
