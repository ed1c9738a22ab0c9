import { useState } from 'preact/hooks';
import { Checkbox, Copyable, Dialog, Loaded } from '../components/index.js';
import { useTable } from '../ledger/table.js';
import { useRead } from '../ledger/use-read.js';

export function Recap({ session }: { session: number }) {
  const [secrets, setSecrets] = useState(false);
  return (
    <Dialog title={`Recap of session ${session}`}>
      <p class="quiet">Markdown, to paste into the group’s chat or wiki.</p>
      <Checkbox checked={secrets} onChange={() => setSecrets(!secrets)}>
        Include the secrets that I can see
      </Checkbox>
      {/* The key drops the text with the secrets at once, and not when the text without them has come. */}
      <RecapText key={secrets} session={session} secrets={secrets} />
    </Dialog>
  );
}

function RecapText({ session, secrets }: { session: number; secrets: boolean }) {
  const { api, at } = useTable();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const read = useRead(() => api.recap(session, { at, secrets, timeZone }), []);
  return <Loaded read={read}>{(text) => <Copyable label="Recap" text={text} rows={16} />}</Loaded>;
}
