import { Badge, CharacterName, DescriptionList, Menu, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/buttons.js';
import { isolate } from '../isolate.js';
import { useTable } from '../ledger/table.js';
import { counted, labelOf } from '../wording.js';
import { ATTRIBUTES, rankText } from './attributes.js';
import { AvatarsAndProges, Standing } from './standing.js';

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
                <Standing of={sheet} />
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
