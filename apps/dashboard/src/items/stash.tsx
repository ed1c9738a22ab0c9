import { useState } from 'preact/hooks';
import { Checkbox, Dialog, ErrorMessage, Menu, Panel } from '../components/index.js';
import { DialogButton, FormButton } from '../forms/index.js';
import { useRead, useTable } from '../ledger/index.js';
import { formatNumber, isolate } from '../wording.js';
import { PARTY } from './item-dialog.js';
import { ItemList, useItems } from './item-list.js';

/** Every item that the viewer knows of, each where they last saw it. */
function AllItems() {
  const [gone, setGone] = useState(false);
  return (
    <Dialog title="All items">
      <Checkbox checked={gone} onChange={() => setGone(!gone)}>
        Those that are gone
      </Checkbox>
      <ItemList
        read={useItems(gone ? { only: 'finished' } : {})}
        empty="None that you know of."
        withHolders
      />
    </Dialog>
  );
}

function StashedResource({ name, current }: { name: string; current: number }) {
  const { cast, you, may } = useTable();
  const party = cast.filter(({ kind }) => kind === 'pc');
  const given = { character: PARTY, resource: name };
  return (
    <li class="resource">
      <bdi class="grow">{name}</bdi>
      <strong>{formatNumber(current)}</strong>
      <FormButton
        command="stash.split"
        title={`Split ${isolate(name)}`}
        given={{ resource: name }}
        start={{ characters: party.map(({ id }) => id) }}
      >
        Split
      </FormButton>
      {may('character.give') && (
        <Menu label={`More for the stash’s ${isolate(name)}`}>
          <FormButton
            command="character.give"
            title={`Take ${isolate(name)}`}
            given={given}
            start={{ to: party.find(({ player }) => player === you.id)?.id }}
          />
          <FormButton command="character.spend" title={`Spend ${isolate(name)}`} given={given} />
          <FormButton
            command="character.gain"
            title={`Gain ${isolate(name)}`}
            given={given}
            upFront={['amount', 'reason']}
          />
        </Menu>
      )}
    </li>
  );
}

export function Stash() {
  const { api, at, lastChange, isGm, character } = useTable();
  const { value, error } = useRead(() => api.get('/stash', { at }), [lastChange(/^stash\./)]);
  const resources = Object.entries(value?.resources ?? {});
  const items = useItems({ holder: PARTY });
  const tools = (
    <>
      {isGm && (
        <FormButton command="item.create" given={{ holder: PARTY }}>
          Add an item
        </FormButton>
      )}
      {/* A character with the stash's id would get it instead. */}
      {character(PARTY)?.retired !== false && (
        <FormButton
          command="character.gain"
          title="Add to the stash"
          given={{ character: PARTY }}
          upFront={['amount', 'formula', 'reason']}
        >
          Add gold or the like
        </FormButton>
      )}
      <DialogButton opens={<AllItems />}>All items</DialogButton>
    </>
  );
  return (
    <Panel title="The party’s stash" tools={tools}>
      <ErrorMessage error={error} />
      {resources.length > 0 && (
        <ul class="rows">
          {resources.map(([key, { name, current }]) => (
            <StashedResource key={key} name={name} current={current} />
          ))}
        </ul>
      )}
      <ItemList read={items} empty="No items. Any player may put something in, or take it out." />
    </Panel>
  );
}
