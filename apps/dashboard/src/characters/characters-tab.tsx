import type { Character, Entry } from '@ledger/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Badge, CharacterName, Empty, List, Panel } from '../components/index.js';
import { AtHand, Fight } from '../fight/fight.js';
import { FormButton } from '../forms/index.js';
import { ImportButton } from '../imports/moving-in.js';
import { Stash } from '../items/stash.js';
import { useTable, visibleEvents } from '../ledger/index.js';
import { isolate } from '../wording.js';
import { Conditions } from './conditions.js';
import { FirstSteps, NewCharacterButtons } from './first-steps.js';
import { HitPointBar, HitPointControls } from './hit-points.js';
import { ActionsOnSeveral, MOST_AT_ONCE } from './several.js';
import { Sheet } from './sheet.js';

export function CharactersTab() {
  const { cast, prepared, characters, character, you, isGm, managesKeys, isUnsealed, at } = useTable();
  const [picked, setPicked] = useState<string>();
  const sheet = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (picked) sheet.current?.scrollIntoView({ block: 'nearest' });
  }, [picked]);

  const open = character(picked) ?? cast.find(({ player }) => player === you.id) ?? cast[0] ?? prepared[0];
  const openCreated = (entry: Entry) =>
    setPicked(visibleEvents(entry).find((event) => event.type === 'character.numbered')?.data.character);
  const retired = characters.filter((one) => one.retired);
  const tiles = (some: readonly Character[], empty?: string) => (
    <List class="tiles" of={some} empty={empty}>
      {(one) => <Tile key={one.id} of={one} open={one === open} onOpen={() => setPicked(one.id)} />}
    </List>
  );
  return (
    <>
      {isGm && managesKeys && at === undefined && <FirstSteps onCreated={openCreated} />}
      <Fight>
        <AtHand />
      </Fight>
      <Panel
        title="Characters"
        tools={
          <>
            <NewCharacterButtons onCreated={openCreated} />
            <ImportButton>Import</ImportButton>
            <ActionsOnSeveral />
          </>
        }
      >
        {tiles(
          cast,
          isGm ? 'Nobody yet. Make the party, and anyone they meet.' : 'Nobody has a character yet.',
        )}
        {you.role === 'player' && cast.length > 0 && !cast.some(({ player }) => player === you.id) && (
          <Empty>None of them is yours yet. Make your own, or ask the GM to assign you one.</Empty>
        )}
        {retired.length > 0 && (
          <details>
            <summary>Retired ({retired.length})</summary>
            {tiles(retired)}
          </details>
        )}
      </Panel>
      {prepared.length > 0 && (
        <Panel
          title={isGm && !isUnsealed ? 'Hidden from the players' : 'Not yet in the story'}
          tools={
            <FormButton
              command="character.reveal"
              start={{ characters: prepared.slice(0, MOST_AT_ONCE).map(({ id }) => id) }}
            />
          }
        >
          {tiles(prepared)}
        </Panel>
      )}
      <div ref={sheet}>{open && <Sheet key={open.id} of={open} />}</div>
      {cast.length > 0 && <Stash />}
    </>
  );
}

function Tile({ of, open, onOpen }: { of: Character; open: boolean; onOpen: () => void }) {
  const { memberName } = useTable();
  const { id, name, kind, player } = of;
  return (
    <li class={open ? 'tile open' : 'tile'}>
      <header>
        <button
          class="plain name"
          aria-label={`${isolate(name)}’s sheet`}
          aria-pressed={open}
          onClick={onOpen}
        >
          <CharacterName id={id} />
        </button>
        <small>{player ? memberName(player) : kind === 'npc' ? 'NPC' : 'No player'}</small>
      </header>
      <HitPointBar of={of} />
      <Conditions of={of} />
      {of.nextLevel?.reached && !of.retired && (
        <Badge tone="good">Has the XP for level {of.nextLevel.level}</Badge>
      )}
      {!of.retired && <HitPointControls of={of} />}
    </li>
  );
}
