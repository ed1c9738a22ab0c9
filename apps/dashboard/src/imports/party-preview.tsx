import type { PartyImportOptions, Schemas } from '@ledger/client';
import { Badge, Empty, Select, SelectField } from '../components/index.js';
import { useTable } from '../ledger/index.js';
import { counted, formatNumber, isolate, itemText, signed } from '../wording.js';

type Sheet = Schemas['PartyImport']['sheets'][number];

const ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1254': 'Turkish',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  macintosh: 'Older Mac',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
};

const kindOf = (value: string) => (['pc', 'npc'] as const).find((kind) => kind === value);

export function PartyOptions({ options, onChange }: Pick<Props, 'options' | 'onChange'>) {
  return (
    <div class="fields">
      <SelectField
        label="Take"
        blank="Everyone"
        options={{ pc: 'Only player characters', npc: 'Only NPCs' }}
        value={options.only ?? ''}
        onChange={(kind) => onChange({ ...options, only: kindOf(kind) })}
      />
      <SelectField
        label="Where the file gives no kind"
        blank="Hidden NPCs"
        options={{ pc: 'Player characters' }}
        value={options.guessed ?? ''}
        onChange={(kind) => onChange({ ...options, guessed: kindOf(kind) })}
      />
      <SelectField
        label="Alphabet"
        blank="Unicode"
        options={ENCODINGS}
        value={options.encoding ?? ''}
        onChange={(encoding) => onChange({ ...options, encoding: encoding || undefined })}
      />
    </div>
  );
}

/** The stats that are added to a roll. */
const MODIFIER = /^(str|dex|con|int|wis|cha|initiative)$/;

const listNumbers = ({ hitPoints, level, xp, stats, resources, maxima }: Sheet) => [
  ...(hitPoints ? [`${hitPoints.current}/${hitPoints.max} hit points`] : []),
  ...(hitPoints?.temporary ? [`${hitPoints.temporary} temporary`] : []),
  `level ${level}`,
  `${formatNumber(xp)} XP`,
  ...Object.entries(stats).map(([stat, value]) => `${stat} ${MODIFIER.test(stat) ? signed(value) : value}`),
  ...Object.entries(resources).map(([resource, amount]) => {
    const max = maxima[resource];
    return max === undefined ? `${formatNumber(amount)} ${resource}` : `${resource} ${amount}/${max}`;
  }),
];

interface Props {
  options: PartyImportOptions;
  preview: Schemas['PartyImport'];
  onChange: (options: PartyImportOptions) => void;
}

export function PartyPreview({ options, preview, onChange }: Props) {
  const { memberName } = useTable();
  const { sheets } = preview;
  const guesses = sheets.filter(({ guessed }) => guessed).length;
  const choose = (name: string, value: string) =>
    onChange({ ...options, kinds: { ...options.kinds, [name]: kindOf(value) ?? 'npc' } });
  return (
    <>
      {sheets.length === 0 && <Empty>There is nobody new in this file.</Empty>}
      {guesses > 0 && (
        <p role="status">
          The file does not settle the kind of {counted(guesses, 'character')}. Any that you do not change
          comes in as a hidden NPC.
        </p>
      )}
      {sheets.some(({ kind, fields }) => kind === 'pc' && Object.keys(fields).length > 0) && (
        <p>Everyone can read the text that goes on a player character’s sheet.</p>
      )}
      <ul class="rows" aria-label="New characters">
        {sheets.map((sheet, place) => (
          <li key={place}>
            <strong class="grow">{sheet.name}</strong>
            {sheet.player && <small>{memberName(sheet.player)}</small>}
            {sheet.guessed && <Badge tone="warn">A guess</Badge>}
            <Select
              aria-label={`Kind of ${isolate(sheet.name)}`}
              options={{
                pc: 'Player character',
                npc: sheet.kind === 'npc' && !sheet.hidden ? 'NPC' : 'Hidden NPC',
              }}
              value={sheet.kind}
              onChange={(kind) => choose(sheet.name, kind)}
            />
            <small class="totals">{listNumbers(sheet).join(' · ')}</small>
            {Object.entries(sheet.fields).map(([field, text]) => (
              <small key={field} class="totals">
                <strong>{isolate(field)}:</strong> {text}
              </small>
            ))}
            {sheet.items.length > 0 && (
              <small class="totals">
                <strong>Items:</strong> {sheet.items.map(itemText).join(' · ')}
              </small>
            )}
            {sheet.notes.map(({ about, text }, index) => (
              <p key={index} class="warning totals">
                <strong>{isolate(about)}:</strong> {text}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}
