import type { Handout } from '@ledger/client';
import { useState } from 'preact/hooks';
import { Confirm, Dialog, Empty, Loaded, Menu, Select } from '../components/index.js';
import { RedactionReach } from '../feed/redact.js';
import { DialogButton, FormButton, type Input, useActions } from '../forms/index.js';
import { fetchedCode, isProblem, type Table, useRead, useTable } from '../ledger/index.js';
import { isolate, listed } from '../wording.js';

export const HANDOUT_EVENTS = /^handout\./;

export const titleOfHandout = ({ title }: Handout): string => isolate(title ?? 'A redacted handout');

export function shownToText({ memberName }: Table, { shownTo }: Handout): string {
  if (shownTo === 'everyone') return 'Shown to everyone';
  return shownTo.length > 0 ? `Shown to ${listed(shownTo.map(memberName))}` : 'Not shown yet';
}

function Markdown({ text }: { text: string }) {
  // Most visits read no handout, so the renderer is no part of the first load.
  const read = useRead(async () => (await fetchedCode(import('./markdown.js'))).renderMarkdown(text), [text]);
  return (
    <Loaded read={read}>
      {(elements) => (
        <article class="handout" aria-label="Its text" dir="auto" tabIndex={0}>
          {elements}
        </article>
      )}
    </Loaded>
  );
}

/** For a handout's form, its text as it will be read. */
export const preview = ({ text }: Input) =>
  typeof text === 'string' &&
  text !== '' && (
    <details>
      <summary>Preview</summary>
      <Markdown text={text} />
    </details>
  );

function RedactHandout({ of }: { of: Handout }) {
  const { store } = useTable();
  const { send } = useActions();
  async function redactEveryEdition() {
    for (const position of of.editions) {
      const { seq: entry } = await store.entryAt(position);
      await send('ledger.redact', { entry }).catch((error: unknown) => {
        if (!isProblem(error) || error.code !== 'already-redacted') throw error;
      });
    }
  }
  return (
    <Confirm title="Erase this handout for good?" verb="Redact" onConfirm={redactEveryEdition}>
      <p>The title and the text of every edition of {titleOfHandout(of)} are erased.</p>
      <RedactionReach />
    </Confirm>
  );
}

/** What a handout's author and the GM can do with it. */
export function HandoutButtons({ of }: { of: Handout }) {
  const { isGm, you, may } = useTable();
  const { id: handout, title, text, author } = of;
  if (!isGm && author !== you.id) return null;
  return (
    <>
      <FormButton command="handout.show" given={{ handout }} title={`Show ${titleOfHandout(of)}`}>
        Show
      </FormButton>
      <Menu label={`More for ${titleOfHandout(of)}`}>
        <FormButton command="handout.amend" given={{ handout }} current={{ title, text }} advice={preview} />
        {may('ledger.redact') && (
          <DialogButton opens={<RedactHandout of={of} />}>Redact every edition</DialogButton>
        )}
      </Menu>
    </>
  );
}

/** One handout, with a choice among the editions that the viewer may read. */
export function HandoutDialog({ id }: { id: string }) {
  const table = useTable();
  const { api, at, lastChange, memberName } = table;
  /** A position at which the chosen edition was the latest. */
  const [earlier, setEarlier] = useState('');
  const changed = lastChange(HANDOUT_EVENTS);
  const latest = useRead(() => api.get(`/handouts/${id}`, { at }), [changed]);
  const read = useRead(
    () => api.get(`/handouts/${id}`, { at: earlier ? Number(earlier) : at }),
    [earlier, changed],
  );
  const editions = (latest.value?.editions.slice(1) ?? []).map((next, place) => ({
    id: String(next - 1),
    name: `Edition ${place + 1}`,
  }));
  return (
    <Dialog title={read.value ? titleOfHandout(read.value) : 'A handout'}>
      {editions.length > 0 && (
        <Select
          aria-label="Edition"
          blank="The latest edition"
          options={editions}
          value={earlier}
          onChange={setEarlier}
        />
      )}
      <Loaded read={read}>
        {(handout) => (
          <>
            {handout.text === undefined ? (
              <Empty>These words have been redacted.</Empty>
            ) : (
              <Markdown text={handout.text} />
            )}
            <small>
              By {memberName(handout.author)} · {shownToText(table, latest.value ?? handout)}
            </small>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** A button that opens a handout, if the viewer may read it. */
export function HandoutLink({ id }: { id: string }) {
  const { api, at, lastChange } = useTable();
  const { value } = useRead(() => api.get(`/handouts/${id}`, { at }), [id, lastChange(HANDOUT_EVENTS)]);
  return value ? (
    <div class="buttons">
      <DialogButton opens={<HandoutDialog id={id} />}>Read {titleOfHandout(value)}</DialogButton>
    </div>
  ) : null;
}
