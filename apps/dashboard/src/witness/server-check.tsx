import type { Schemas } from '@ledger/client';
import { useState } from 'preact/hooks';
import { ErrorMessage, useRequest } from '../components/index.js';
import { useTable } from '../ledger/table.js';
import { counted } from '../wording.js';

function reportText({ fault, entries, unchecked }: Schemas['Verification']): string {
  if (fault)
    return `The server says that entry ${fault.entry} fails the ${fault.check} check. ${fault.detail}`;
  const checked = `The server says that the rules hold in ${(entries - unchecked).toLocaleString('en')} of ${counted(entries, 'entry', 'entries')}.`;
  return unchecked === 0
    ? checked
    : `${checked} The others are unchecked: they rest on secrets that you cannot see, or on later rules than it has.`;
}

/** The server's own check, which alone covers the rules. It reads the whole history, so it runs only on request. */
export function ServerCheck() {
  const { api } = useTable();
  const [report, setReport] = useState<Schemas['Verification']>();
  const { run, busy, error } = useRequest();
  return (
    <>
      <div class="buttons">
        <button aria-busy={busy} onClick={() => run(async () => setReport(await api.get('/verification')))}>
          Ask the server about the rules
        </button>
      </div>
      <ErrorMessage error={error} />
      {report && (
        <p role="status" class={report.sound ? '' : 'bad'}>
          {reportText(report)}
        </p>
      )}
    </>
  );
}
