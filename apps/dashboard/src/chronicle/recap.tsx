import type { Recap } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Checkbox, Copyable, Dialog, Empty, Loaded } from '../components/index.js';
import { useRead, useTable } from '../ledger/index.js';

export function RecapDialog({ session }: { session: number }) {
  const [secrets, setSecrets] = useState(false);
  return (
    <Dialog title={`Recap of session ${session}`}>
      <Checkbox checked={secrets} onChange={() => setSecrets(!secrets)}>
        Include the secrets that I can see
      </Checkbox>
      {/* The key drops the text with the secrets at once, and not when the text without them has come. */}
      <RecapText key={secrets} session={session} secrets={secrets} />
    </Dialog>
  );
}

function RecapText({ session, secrets }: { session: number; secrets: boolean }) {
  const { api, at, revision } = useTable();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const read = useRead(
    () =>
      Promise.all([
        api.get(`/sessions/${session}/recap.json`, { at, secrets }),
        api.recap(session, { at, secrets, timeZone }),
      ]),
    [revision],
  );
  return (
    <Loaded read={read}>
      {([{ summary, highlights, story }, markdown]) => (
        <>
          <article class="recap stack" aria-label="The story" tabIndex={0}>
            {summary && <p class="summary">{summary}</p>}
            <Lines title="Highlights" {...highlights} />
            <Lines title="What happened" {...story} />
            {story.lines.length === 0 && <Empty>Nothing that can be told yet.</Empty>}
          </article>
          <p class="quiet">The same in Markdown, with the totals, to paste into the group’s chat or wiki:</p>
          <Copyable label="Recap" text={markdown} rows={3} />
        </>
      )}
    </Loaded>
  );
}

function Lines({ title, lines, cutAt }: Recap['story'] & { title: string }) {
  if (lines.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {lines.map(({ entry, text, note }) => (
          <li key={entry}>
            {text} {note && <bdi class="quiet">{note}</bdi>}
          </li>
        ))}
      </ul>
      {cutAt !== null && <Empty>This is too long for a recap. It goes on from entry {cutAt}.</Empty>}
    </section>
  );
}
