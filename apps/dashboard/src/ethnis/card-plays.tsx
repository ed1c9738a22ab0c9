import type { Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { type Option, Select } from '../components/index.js';
import { FormButton, SendButton } from '../forms/index.js';
import { type Table, useTable } from '../ledger/index.js';
import { isolate, joined, labelOf, signed } from '../wording.js';
import { faceOf } from './playing-card.js';

interface Play {
  readonly character: string;
  readonly card: string;
}

/** What the card that was picked up can be played for. The offers dim whatever the rules would refuse just now. */
export function CardPlays(play: Play) {
  const table = useTable();
  const { character, card } = play;
  const { abilities = [] } = table.character(character)?.ethnis ?? {};
  const trial = trialOf(table, character);
  const saves = trial?.pending.filter((one) => one.character === character && one.awaits === 'card') ?? [];
  const { numeric, name } = faceOf(card);
  return (
    <div class="stack" role="group" aria-label={`Play the ${name}`}>
      {numeric &&
        pendingTitles(table, saves).map(({ id, name: title }) => (
          <div key={id} class="stack" role="group" aria-label={title}>
            <strong>{title}</strong>
            <SkillButtons command="ethnis.save" input={{ ...play, pending: id }} />
          </div>
        ))}
      {numeric && saves.length === 0 && trial && <Checks play={play} trial={trial} />}
      <div class="buttons">
        {!numeric &&
          abilities
            .filter(({ royal }) => royal !== 'none')
            .map(({ id, name }) => (
              <SendButton key={id} command="ethnis.use-ability" input={{ ...play, ability: id }} primary>
                {`Use ${isolate(name)}`}
              </SendButton>
            ))}
        {saves.length === 0 && <FormButton command="ethnis.partial-action" given={{ character, card }} />}
      </div>
      {!numeric && abilities.length === 0 && (
        <small>A Royal triggers an Ability, and {table.nameOf(character)} has none.</small>
      )}
    </div>
  );
}

const NARRATOR = 'narrator';

function Checks({ play, trial }: { play: Play; trial: Schemas['EthnisTrial'] }) {
  const table = useTable();
  const obstacles = (table.ethnis?.obstacles ?? []).map(({ id, name }) => ({
    id: `obstacle ${id}`,
    name: `Against ${isolate(name)}`,
    input: { obstacle: id },
  }));
  const aims = [
    ...obstacles,
    // Hidden Belligerents are left out, since a Check against one would publish its name.
    ...trial.order
      .filter((id) => id !== play.character && !trial.hidden.includes(id))
      .map((id) => ({ id: `against ${id}`, name: `Against ${table.nameOf(id)}`, input: { against: id } })),
    { id: NARRATOR, name: 'The Narrator sets the Target', input: {} },
  ];
  // Chosen once, so that an obstacle that comes or goes never turns the Check on something else.
  const [chosen, setChosen] = useState(obstacles.length > 1 ? '' : (obstacles[0]?.id ?? NARRATOR));
  const aim = aims.find(({ id }) => id === chosen);
  return (
    <>
      <Select
        aria-label="What the Check is against"
        blank={!aim && (chosen ? 'That has gone. Choose again…' : 'Choose what the Check is against…')}
        options={aims}
        value={aim?.id ?? ''}
        onChange={setChosen}
      />
      {aim && <SkillButtons command="ethnis.check" input={{ ...play, ...aim.input }} />}
    </>
  );
}

interface SkillButtonsProps {
  command: 'ethnis.check' | 'ethnis.save';
  input: Play & { pending?: string };
}

function SkillButtons({ command, input }: SkillButtonsProps) {
  const { skills = {} } = useTable().character(input.character)?.ethnis ?? {};
  const verb = command === 'ethnis.save' ? 'Save' : 'Check';
  return (
    <div class="buttons">
      {Object.entries(skills).map(([skill, mod]) => (
        <SendButton key={skill} command={command} input={{ ...input, skill }} primary>
          {`${verb} ${isolate(skill)} ${signed(mod)}`}
        </SendButton>
      ))}
      <FormButton command={command} given={{ ...input }} upFront={['description']}>
        {verb} another Skill…
      </FormButton>
    </div>
  );
}

/** A title for each of a character's open Checks and Saves. Several are numbered, since two may be alike in all else. */
function pendingTitles({ nameOf }: Table, open: readonly Schemas['EthnisPending'][]): Option[] {
  return open.map(({ id, kind, against, skill, description }, index) => {
    const aim = against ? nameOf(against) : kind === 'save' && 'something unseen';
    const words = [
      skill && isolate(skill),
      labelOf(kind),
      open.length > 1 && index + 1,
      aim && `against ${aim}`,
    ];
    return { id, name: joined(words) + (description ? `: ${isolate(description)}` : '') };
  });
}

export const trialOf = ({ ethnis }: Table, character: string): Schemas['EthnisTrial'] | undefined =>
  ethnis?.trials.find(({ order }) => order.includes(character));
