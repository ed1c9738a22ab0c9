import type { Character } from '@ledger/client';
import { Badge, DescriptionList, Empty, Menu, Panel, SheetSection } from '../components/index.js';
import { AionSheet } from '../donnerjack/aion-sheet.js';
import { EthnisSheet } from '../ethnis/ethnis-sheet.js';
import { readersOf, seenByText } from '../feed/audience.js';
import { FormButton, SendButton } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { OutsideSheet } from '../outside/outside-sheet.js';
import { TrumpSheet } from '../trump/trump-sheet.js';
import { formatNumber, isolate, signed } from '../wording.js';
import { Description, Items } from './belongings.js';
import { copyNamed } from './copy-named.js';
import { RESOURCE_TERMS, Resources } from './resources.js';
import { SavedRolls } from './saved-rolls.js';
import { Statement } from './statement.js';

export function Sheet({ of }: { of: Character }) {
  const table = useTable();
  const { id, name, kind, level, nextLevel, xp, hitPoints, open, retired, hidden } = of;
  const given = { character: id };
  const tools = table.plays(id) && table.may('character.add-condition') && (
    <>
      {hidden && (
        <SendButton command="character.reveal" input={given}>
          Reveal
        </SendButton>
      )}
      <FormButton command="character.award-xp" given={given} />
      <FormButton command="character.level-up" given={given} primary={nextLevel?.reached} />
      <FormButton
        command="character.add-condition"
        given={given}
        upFront={['rounds', 'minutes', 'until', 'whose']}
      />
      <Menu label={`More for ${isolate(name)}`}>
        <FormButton command="character.spend-xp" given={given} />
        <FormButton command="character.spend-hit-points" given={given} />
        <FormButton command="character.grant-temporary-hit-points" given={given} />
        <FormButton command="character.rest" given={given} />
        <FormButton command={table.isGm ? 'character.amend' : 'character.fill-in'} given={given} />
        {table.isGm && (
          <FormButton
            command="character.create"
            title="New copy"
            given={{ copyOf: id }}
            start={{ ...copyNamed(table.store.state.characters.find((one) => one.id === id) ?? of), hidden }}
            upFront={['count', 'hidden', 'hitPointsFormula']}
          />
        )}
        {!hidden && <FormButton command="character.assign" given={given} />}
        {kind === 'npc' && !hidden && (
          <SendButton command="character.open-sheet" input={{ ...given, open: !open }}>
            {open ? 'Hide the sheet from the players' : 'Show the sheet to the players'}
          </SendButton>
        )}
        <SendButton command="character.retire" input={{ ...given, retired: !retired }}>
          {retired ? 'Bring back into play' : 'Retire'}
        </SendButton>
      </Menu>
    </>
  );
  return (
    <Panel
      title={`${isolate(name)}’s sheet`}
      tools={
        <>
          {of.known && <Badge tone="warn">Revealed before an undo</Badge>}
          {level !== undefined && <Badge>Level {level}</Badge>}
          {/* Today's rights decide who reads the past too, so a past sheet's list of readers would mislead. */}
          {!open && xp !== undefined && table.at === undefined && (
            <Badge tone="secret">{seenByText(table, readersOf(of))}</Badge>
          )}
          {tools}
        </>
      }
    >
      {xp === undefined ? (
        <Empty>The GM keeps these numbers behind the screen.</Empty>
      ) : (
        <div class="pair">
          {hitPoints && (
            <Statement character={id} of="hit-points" title="Hit points" now={hitPoints.current} />
          )}
          <Statement character={id} of="xp" title="XP" now={xp} />
        </div>
      )}
      {nextLevel && kind === 'pc' && (
        <p class={nextLevel.reached ? 'good' : undefined}>
          Level {nextLevel.level} starts at {formatNumber(nextLevel.xp)} XP
          {nextLevel.reached && `, which ${isolate(name)} has reached`}.
        </p>
      )}
      <OwnNumbers of={of} />
      <Items of={of} />
      <Description of={of} />
      {table.trump && <TrumpSheet of={of} />}
      {table.donnerjack && <AionSheet of={of} />}
      {table.ethnis && <EthnisSheet of={of} />}
      {table.outsideInPlay.map((game) => (
        <OutsideSheet key={game.name} game={game} of={of} />
      ))}
    </Panel>
  );
}

/** A sheet's rolls, resources and stats. An empty part is shown only to someone who can fill it. */
function OwnNumbers({ of }: { of: Character }) {
  const { plays, may } = useTable();
  const { id, stats = {}, resources = {}, rolls = {} } = of;
  const given = { character: id };
  const mayEdit = plays(id) && may('character.set-stats');
  const shows = (part: object) => mayEdit || Object.keys(part).length > 0;
  const byName = Object.entries(stats).map(
    ([stat, value]) => [`@${stat}`, value < 0 ? signed(value) : value] as const,
  );
  const newResource = (
    <FormButton
      command="character.set-resource"
      title="New resource"
      given={{ ...given, create: true }}
      upFront={RESOURCE_TERMS}
    />
  );
  return (
    <>
      {shows(rolls) && (
        <SheetSection
          title="Rolls"
          tools={mayEdit && <FormButton command="character.save-roll" given={{ ...given, create: true }} />}
        >
          <SavedRolls of={of} editable />
        </SheetSection>
      )}
      {shows(resources) && (
        <SheetSection title="Resources" tools={mayEdit && newResource}>
          <Resources of={of} />
        </SheetSection>
      )}
      {shows(stats) && (
        <SheetSection
          title="Stats"
          tools={
            mayEdit && (
              <>
                {byName.length > 0 && <FormButton command="character.rename-stat" given={given} />}
                <FormButton command="character.set-stats" given={given} />
              </>
            )
          }
        >
          <DescriptionList of={Object.fromEntries(byName)} />
        </SheetSection>
      )}
    </>
  );
}
