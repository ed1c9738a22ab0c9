import type { Schemas } from '@ledger/client';
import { Ask, Do } from '../forms/buttons.js';
import { type Table, useTable } from '../ledger/table.js';
import { Menu } from '../parts/menu.js';
import { Badge, Panel } from '../parts/panel.js';
import { Who } from '../parts/who.js';
import { listed } from '../wording.js';
import { Pending } from './pending.js';
import { trialWaits } from './waits.js';

type TrialView = Schemas['EthnisTrial'];

function stateOf({ nameOf }: Table, { phase, yetToAnte, turn }: TrialView): string {
  if (phase === 'ante') return `Waiting for ${listed(yetToAnte.map(nameOf))} to Ante.`;
  return turn ? `It is ${nameOf(turn)}’s turn.` : 'It is the Narrator’s turn. Upkeep ends the Round.';
}

function standingOf(
  { turn, holding, acted, helpless, yetToAnte, antes, hidden }: TrialView,
  id: string,
): string {
  return [
    hidden.includes(id) && 'Hidden',
    yetToAnte.includes(id) ? 'Yet to Ante' : antes[id] !== undefined && `Ante ${antes[id]}`,
    turn === id ? 'Acting' : holding.includes(id) ? 'Holding' : acted.includes(id) && 'Done',
    helpless.includes(id) && 'Helpless',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function Trial({ trial }: { trial: TrialView }) {
  const table = useTable();
  const { id, name, round, phase, order, turn, holding, hidden, joining, battlefield, outcome } = trial;
  const given = { trial: id };
  const tools = (
    <>
      <Badge>Round {round}</Badge>
      <Ask
        command="ethnis.target"
        start={{ source: turn && table.character(turn)?.kind === 'npc' ? turn : undefined }}
      />
      {phase === 'narrator' && (
        <Do command="ethnis.upkeep" input={given} primary>
          {outcome ? 'Upkeep, and end the Trial' : 'Upkeep'}
        </Do>
      )}
      {table.may('ethnis.upkeep') && (
        <Menu label="More for this Trial">
          <Ask command="ethnis.resolve-trial" given={given} />
          <Ask command="ethnis.join-trial" given={given} />
          <Ask command="ethnis.leave-trial" given={given} />
          {hidden.length > 0 && (
            <Ask command="ethnis.reveal-belligerent" given={given} start={{ character: hidden[0] }} />
          )}
          {phase === 'narrator' && (
            <Ask command="ethnis.upkeep" given={given}>
              Upkeep, with changes
            </Ask>
          )}
          <Ask command="ethnis.amend-trial" given={given} />
          <Ask command="ethnis.cancel-trial" given={given} />
          <Ask command="ethnis.start-trial">Start another Trial</Ask>
        </Menu>
      )}
    </>
  );
  const movers =
    phase === 'ante'
      ? []
      : order.filter((one) => (one === turn || holding.includes(one)) && table.plays(one));
  return (
    <Panel title={name ?? 'Trial'} urgent={trialWaits(table, trial) > 0} tools={tools}>
      {battlefield && <p class="remark">{battlefield}</p>}
      <ol class="order" aria-label="Turn order">
        {order.map((one) => (
          <li key={one} aria-current={one === turn} class={trial.acted.includes(one) ? 'done' : ''}>
            <Who id={one} />
            <small>{standingOf(trial, one) || 'Waiting'}</small>
          </li>
        ))}
        <li aria-current={phase === 'narrator'}>
          <strong>Narrator</strong>
          <small>Upkeep</small>
        </li>
      </ol>
      <p>
        <strong>{stateOf(table, trial)}</strong>
        {outcome && ` This is the last Round: ${outcome}`}
        {joining.length > 0 && ` Joining at the next Ante: ${listed(joining.map(table.nameOf))}.`}
      </p>
      {table.at === undefined &&
        movers.map((one) => (
          <TurnMoves key={one} character={one} onTurn={one === turn} hidden={hidden.includes(one)} />
        ))}
      <Pending pending={trial.pending} />
    </Panel>
  );
}

function TurnMoves({ character, onTurn, hidden }: { character: string; onTurn: boolean; hidden: boolean }) {
  const table = useTable();
  const given = { character };
  const name = table.nameOf(character);
  if (!onTurn) {
    return (
      <div class="buttons">
        <Do command="ethnis.take-turn" input={given}>
          Take {name}’s held turn
        </Do>
      </div>
    );
  }
  const isNpc = table.character(character)?.kind === 'npc';
  return (
    <div class="buttons" role="group" aria-label={`${name}’s turn`}>
      {hidden && <Ask command="ethnis.reveal-belligerent" given={given} upFront={['description']} />}
      <Ask command={isNpc ? 'ethnis.npc-action' : 'ethnis.free-action'} given={given} upFront={[]} />
      <Do command="ethnis.hold" input={given} />
      <Do command="ethnis.end-turn" input={given} primary={table.answersFor(character)} />
      {!isNpc && <small>To Check or use an Ability, pick a card below.</small>}
    </div>
  );
}
