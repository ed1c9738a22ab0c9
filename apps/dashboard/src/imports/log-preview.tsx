import type { Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { DescriptionList, Empty, Notice, Select } from '../components/index.js';
import { useTable } from '../ledger/index.js';
import { counted, formatNumber, ifAny } from '../wording.js';
import { ImportFooter, useReplaceDialog } from './import-footer.js';
import { Rollers } from './luck.js';

const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

const choiceOf = ({ character, member }: Schemas['Speaker']) =>
  character ?? (member ? `member:${member}` : null);

export function LogPreview({ file, preview }: { file: File; preview: Schemas['LogImport'] }) {
  const { api } = useTable();
  const replace = useReplaceDialog();
  // Only what the GM changes is sent, since the choices travel in the address.
  const [chosen, setChosen] = useState<ReadonlyMap<string, string | null>>(new Map());
  const { format, messages, rolls, alreadyImported, secret, from, to, speakers } = preview;

  async function importRolls() {
    const made = await api.importLog(file, { speakers: Object.fromEntries(chosen) });
    replace(<Imported rolls={made.rolls} />);
  }
  return (
    <>
      <DescriptionList
        of={{
          From: format.startsWith('roll20') ? 'Roll20' : 'Foundry',
          Messages: formatNumber(messages),
          'New rolls': formatNumber(rolls),
          'For you alone': ifAny(secret),
          'Here already': ifAny(alreadyImported),
          Rolled: from && to && day.formatRange(new Date(from), new Date(to)),
        }}
      />
      {rolls === 0 && <Empty>There is no new roll in this file.</Empty>}
      {speakers.length > 0 && (
        <section aria-label="Who is who">
          <h3>Who is who</h3>
          <ul class="rows">
            {speakers.map((speaker) => (
              <Speaker
                key={speaker.name}
                speaker={speaker}
                choice={chosen.has(speaker.name) ? chosen.get(speaker.name) : choiceOf(speaker)}
                onChange={(choice) => setChosen(new Map(chosen).set(speaker.name, choice))}
              />
            ))}
          </ul>
        </section>
      )}
      <ImportFooter preview={preview} what={rolls > 0 && counted(rolls, 'roll')} onImport={importRolls} />
    </>
  );
}

interface SpeakerProps {
  speaker: Schemas['Speaker'];
  choice: string | null | undefined;
  onChange: (choice: string | null) => void;
}

function Speaker({ speaker: { name, rolls }, choice, onChange }: SpeakerProps) {
  const { characters, activeMembers } = useTable();
  const groups = {
    Characters: characters,
    Members: activeMembers.map(({ id, name }) => ({ id: `member:${id}`, name })),
  };
  return (
    <li>
      <span class="grow">
        <bdi>{name}</bdi> <small>{counted(rolls, 'roll')}</small>
      </span>
      <Select
        aria-label={name}
        blank="Keep this name"
        value={choice ?? ''}
        onChange={(id) => onChange(id || null)}
      >
        {Object.entries(groups).map(
          ([label, some]) =>
            some.length > 0 && (
              <optgroup key={label} label={label}>
                {some.map((one) => (
                  <option key={one.id} value={one.id}>
                    {one.name}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </Select>
    </li>
  );
}

function Imported({ rolls }: { rolls: number }) {
  return (
    <Notice title={`${counted(rolls, 'roll')} imported`}>
      <p>This is everyone’s luck so far. The Chronicle tab keeps it up to date.</p>
      <section class="stack" aria-label="Luck">
        <Rollers />
      </section>
    </Notice>
  );
}
