import type { Schemas } from '@ledger/client';
import { Badge, CharacterName, Panel } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { readLatestEvents, useRead, useTable } from '../ledger/index.js';
import { aimOf, contestText, deedOf } from './wording.js';

export function Contests({ open }: { open: readonly Schemas['TrumpContest'][] }) {
  const table = useTable();
  const { plays, awaits, nameOf, trump } = table;
  if (open.length === 0) return null;
  return (
    <Panel title="Contests" urgent={awaits('trump.defend')}>
      {open.map((one) => {
        const given = { character: one.defender, contest: one.id };
        const aim = aimOf(one);
        const peaceful = trump?.contacts.some(({ id, conflict }) => id === one.contact && !conflict) ?? false;
        const prompted = awaits('trump.defend', given);
        return (
          <article key={one.id} class="item" aria-label={contestText(table, one)}>
            <header>
              <p class="grow sentence">
                <CharacterName id={one.attacker} /> {deedOf(one)} <CharacterName id={one.defender} />
              </p>
              {aim && <Badge>{aim}</Badge>}
              <Badge tone="secret">
                {one.attackTotal === undefined ? 'The roll is sealed' : `Sealed roll: ${one.attackTotal}`}
              </Badge>
            </header>
            {!prompted && <p class="quiet">Waiting for {nameOf(one.defender)} to resist or yield.</p>}
            {plays(one.defender) && (
              <div class="buttons">
                <SendButton command="trump.defend" input={given} primary={prompted && !peaceful}>
                  Resist
                </SendButton>
                {one.action === 'force-contact' && (
                  <SendButton command="trump.defend" input={{ ...given, take10: true }}>
                    Take 10
                  </SendButton>
                )}
                <FormButton
                  command="trump.defend"
                  given={given}
                  upFront={['effort', 'focus', 'penaltyOn', 'modifiers']}
                >
                  Resist with effort…
                </FormButton>
                <SendButton
                  command="trump.defend"
                  input={{ ...given, willing: true }}
                  primary={prompted && peaceful}
                >
                  {peaceful ? 'Agree' : 'Yield'}
                </SendButton>
                <SendButton command="trump.cancel-contest" input={{ contest: one.id }} />
              </div>
            )}
          </article>
        );
      })}
    </Panel>
  );
}

const MOST_SHOWN = 6;

export function PastContests() {
  const { api, at, lastChange } = useTable();
  const { value } = useRead(
    () => readLatestEvents(api, ['trump.contest-resolved'], MOST_SHOWN, at),
    [lastChange(/^trump\.contest-resolved$/)],
  );
  if (!value?.length) return null;
  return (
    <Panel title="Latest contests">
      <ul class="rows">
        {value.map(({ seq, text, data: { success } }) => (
          <li key={seq}>
            <span class="grow">{text}</span>
            <Badge tone={success ? 'good' : 'bad'}>{success ? 'Succeeded' : 'Failed'}</Badge>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
