import type { DescribedRuleSet, DescribedView, Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Party } from '../characters/hit-points.js';
import { Badge, CharacterName, Empty, Panel } from '../components/index.js';
import { FormButton, type Schema, singleValue } from '../forms/index.js';
import { useTable } from '../ledger/index.js';
import { CollectionPanel } from './collection-panel.js';
import { asKnown, CommandButton } from './command-buttons.js';
import { CharacterButtons, sheetOf } from './outside-sheet.js';
import { PAGE, ShowMore } from './paged-list.js';
import { ProjectionPanel } from './projection-panel.js';
import { Shown } from './shapes.js';
import { Value } from './value.js';
import { ViewPanel } from './view-panel.js';

const PANELS = { view: ViewPanel, collection: CollectionPanel, projection: ProjectionPanel };

function panelOf(view: DescribedView) {
  const ItsPanel = PANELS[view.kind];
  return <ItsPanel key={view.path} view={view} />;
}

interface Props {
  game: DescribedRuleSet;
}

/** The tab of a game or a read model that the server loads from outside, made from what the server says of it. */
export function OutsideTab({ game }: Props) {
  const { awaited, commands, may } = useTable();
  const waiting = awaited.filter(({ ruleset }) => ruleset === game.name);
  const own = commands.filter(({ name, ruleset }) => ruleset === game.name && may(name));
  return (
    <>
      {!game.readModel && <Party />}
      {waiting.length > 0 && (
        <Panel title="Waiting for you" urgent>
          <ul class="rows">
            {waiting.map((one) => (
              <Awaited key={JSON.stringify(one)} {...one} />
            ))}
          </ul>
        </Panel>
      )}
      {own.length > 0 && (
        <Panel title="Actions">
          <div class="buttons">
            {own.map(({ name }) => (
              <FormButton key={name} command={asKnown(name)} />
            ))}
          </div>
        </Panel>
      )}
      {game.views.filter(({ kind }) => kind !== 'projection').map(panelOf)}
      {game.sheet && <Sheets game={game} />}
      {game.views.filter(({ kind }) => kind === 'projection').map(panelOf)}
      {!game.sheet && game.views.length + own.length + waiting.length === 0 && (
        <Empty>What happens in {game.title} shows in the feed.</Empty>
      )}
    </>
  );
}

function Awaited({ command: name, input }: Schemas['AwaitedCommand']) {
  const command = useTable().command(name);
  if (!command) return null;
  const { properties = {} }: Schema = command.schema;
  return (
    <li>
      <span class="grow sentence">
        {Object.entries(input).map(([field, value]) => (
          <Value key={field} of={new Shown(value, singleValue(properties[field] ?? {}))} />
        ))}
        <small class="totals">{command.summary}</small>
      </span>
      <CommandButton command={command} given={input} primary />
    </li>
  );
}

/** The game's sheets at a glance, with the viewer's own characters first. */
function Sheets({ game }: Props) {
  const { cast, prepared, isResponsibleFor, isGm } = useTable();
  const [count, setCount] = useState(PAGE);
  const isOwn = (id: string) => Number(!isGm && isResponsibleFor(id));
  const sheets = [...cast, ...prepared]
    .sort((one, other) => isOwn(other.id) - isOwn(one.id))
    .flatMap((of) => {
      const sheet = sheetOf({ game, of });
      return sheet ? { of, sheet } : [];
    });
  return (
    <Panel title="Sheets">
      {sheets.length === 0 && <Empty>No character has a sheet to show.</Empty>}
      {sheets.length > 0 && (
        <ul class="tiles">
          {sheets.slice(0, count).map(({ of, sheet }) => (
            <li key={of.id} class="tile" aria-label={of.name}>
              <header>
                <CharacterName id={of.id} />
                {of.hidden && <Badge tone="secret">Hidden</Badge>}
              </header>
              <Value of={sheet} />
              <CharacterButtons game={game} of={of} />
            </li>
          ))}
        </ul>
      )}
      {sheets.length > count && <ShowMore onClick={() => setCount(2 * count)} />}
    </Panel>
  );
}
