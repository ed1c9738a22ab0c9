import type { Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Badge, List, Loaded, Panel, Select } from '../components/index.js';
import { SentVia } from '../feed/referred.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { whenText } from '../wording.js';

type Line = Schemas['AuditLine'];

const LINES_A_PAGE = 10;

const KINDS: Readonly<Record<Line['kind'], string>> = {
  undo: 'Undo',
  redo: 'Redo',
  reroll: 'Rolled again',
  'entered-dice': 'Real dice or cards',
  correction: 'Correction',
  disclosure: 'Secret shown',
  key: 'Link or key',
  settings: 'House rules',
  reseeding: 'New seeds',
  gain: 'Gain',
  sheet: 'Sheet set',
  redaction: 'Words erased',
};

/** Lists undos, corrections, disclosures and other uses of power over the record, newest first. */
export function Audit() {
  const { api, at, head, members, campaign } = useTable();
  const [filter, setFilter] = useState({ kind: '', by: '', session: '' });
  const [cursors, setCursors] = useState<readonly string[]>([]);
  const { value: sessions = [] } = useRead(() => api.all('/sessions', { limit: 1000 }), [campaign.session]);
  const read = useRead(
    () =>
      api.get('/audit', {
        at,
        kind: filter.kind ? [filter.kind as Line['kind']] : undefined,
        by: filter.by || undefined,
        session: Number(filter.session) || undefined,
        order: 'desc',
        limit: LINES_A_PAGE,
        after: cursors.at(-1),
      }),
    [useDebounced(at ?? head), filter, cursors],
  );
  const select = (field: keyof typeof filter) => ({
    value: filter[field],
    onChange(value: string) {
      setFilter({ ...filter, [field]: value });
      setCursors([]);
    },
  });
  const numbered = sessions.map(({ number }) => ({ id: String(number), name: `Session ${number}` }));
  const tools = (
    <>
      <Select aria-label="Which kind" blank="Every kind" options={KINDS} {...select('kind')} />
      <Select aria-label="Done by" blank="Anyone" options={members} {...select('by')} />
      <Select aria-label="Which session" blank="Any time" options={numbered} {...select('session')} />
    </>
  );
  return (
    <Panel title="Audit" tools={tools}>
      <p class="quiet">
        Each use of power over the record and the sheets that you may see, as the server lists it.
      </p>
      <Loaded read={read}>
        {({ items, next }) => (
          <>
            <List class="rows audit" of={items} empty="Nothing of the kind has happened where you could see.">
              {(line) => <AuditRow key={`${line.seq} ${line.kind}`} line={line} />}
            </List>
            {(next !== null || cursors.length > 0) && (
              <div class="buttons">
                <button aria-disabled={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
                  Newer
                </button>
                <button
                  aria-disabled={next === null}
                  onClick={() => next !== null && next !== cursors.at(-1) && setCursors([...cursors, next])}
                >
                  Older
                </button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function AuditRow({ line: { seq, at, by, via, kind, text, undone } }: { line: Line }) {
  const { memberName } = useTable();
  return (
    <li>
      <Badge>{KINDS[kind]}</Badge>
      <span class="grow">{text}</span>
      {undone && <Badge tone="warn">Undone</Badge>}
      <small>
        #{seq} · {by !== null && `${memberName(by)} · `}
        {via && <SentVia via={via} />}
        <time dateTime={at}>{whenText(at)}</time>
      </small>
    </li>
  );
}
