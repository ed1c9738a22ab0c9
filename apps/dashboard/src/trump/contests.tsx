import type { Schemas } from '@ledger/client';
import { Ask, Do } from '../forms/buttons.js';
import { useTable } from '../ledger/table.js';
import { lastChange, useRead } from '../ledger/use-read.js';
import { Badge, Panel } from '../parts/panel.js';
import { Who } from '../parts/who.js';
import { deedOf } from './wording.js';

export function Contests({ open }: { open: readonly Schemas['TrumpContest'][] }) {
  const { plays, answersFor, nameOf } = useTable();
  if (open.length === 0) return null;
  return (
    <Panel title="Contests" urgent={open.some(({ defender }) => answersFor(defender))}>
      {open.map((one) => {
        const given = { character: one.defender, contest: one.id };
        return (
          <article key={one.id} class="item">
            <header>
              <p class="grow sentence">
                <Who id={one.attacker} /> {deedOf(one)} <Who id={one.defender} />
              </p>
              <Badge tone="secret">
                {one.attackTotal === undefined ? 'The roll is sealed' : `Sealed roll: ${one.attackTotal}`}
              </Badge>
            </header>
            {!answersFor(one.defender) && (
              <p class="quiet">Waiting for {nameOf(one.defender)} to resist or yield.</p>
            )}
            {plays(one.defender) && (
              <div class="buttons">
                <Do command="trump.defend" input={given} primary={answersFor(one.defender)}>
                  Resist
                </Do>
                {one.action === 'force-contact' && (
                  <Do command="trump.defend" input={{ ...given, take10: true }}>
                    Take 10
                  </Do>
                )}
                <Ask
                  command="trump.defend"
                  given={given}
                  upFront={['effort', 'focus', 'penaltyOn', 'modifiers']}
                >
                  Resist with effort…
                </Ask>
                <Do command="trump.defend" input={{ ...given, willing: true }}>
                  Yield
                </Do>
                <Do command="trump.cancel-contest" input={{ contest: one.id }} />
              </div>
            )}
          </article>
        );
      })}
    </Panel>
  );
}

export function PastContests() {
  const table = useTable();
  const { value } = useRead(
    () =>
      table.api.get('/events', { type: ['trump.contest-resolved'], at: table.at, order: 'desc', limit: 6 }),
    [lastChange(table, /^trump\.contest-resolved$/)],
  );
  if (!value?.items.length) return null;
  return (
    <Panel title="Latest contests">
      <ul class="rows">
        {value.items.map((event) => (
          <li key={event.seq}>
            <span class="grow">{event.text}</span>
            {event.type === 'trump.contest-resolved' && (
              <Badge tone={event.data.success ? 'good' : 'bad'}>
                {event.data.success ? 'Succeeded' : 'Failed'}
              </Badge>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
