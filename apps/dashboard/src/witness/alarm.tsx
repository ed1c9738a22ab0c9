import type { Evidence } from '@ledger/witness';
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { Checkbox, Copyable, Dialog, Icon, saveFile } from '../components/index.js';
import { whenText } from '../wording.js';
import type { PageWitness } from './page-witness.js';
import { useStateOf } from './use-witness.js';

export const CHANGED = 'The history has changed';

/** Opens the alarm's dialog. */
export const ShowAlarm = createContext<() => void>(() => undefined);

/** Holds the alarm's dialog outside the campaign's page, since a changed history also has that loaded afresh. */
export function AlarmProvider({ witness, children }: { witness: PageWitness; children: ComponentChildren }) {
  const evidence = useStateOf(witness, ({ alarm }) => alarm);
  const [open, setOpen] = useState(false);
  return (
    <ShowAlarm.Provider value={() => setOpen(true)}>
      {children}
      {open && evidence && (
        <AlarmDialog witness={witness} evidence={evidence} onClose={() => setOpen(false)} />
      )}
    </ShowAlarm.Provider>
  );
}

/** Warns that the history has changed. It stays on every tab until the user accepts the new history. */
export function AlarmBanner({ witness }: { witness: PageWitness }) {
  const evidence = useStateOf(witness, ({ alarm }) => alarm);
  const showAlarm = useContext(ShowAlarm);
  if (!evidence) return null;
  return (
    <section class="banner alarm" aria-label={CHANGED}>
      <Icon name="warning" />
      <p class="grow" role="alert">
        {CHANGED}. It is not what this device saw, or not what the server signed for.
      </p>
      <button onClick={showAlarm}>See what differs</button>
    </section>
  );
}

interface Props {
  witness: PageWitness;
  evidence: Evidence;
  onClose: () => void;
}

function AlarmDialog({ witness, evidence, onClose }: Props) {
  const [understood, setUnderstood] = useState(false);
  const unsaved = useStateOf(witness, (state) => state.unsaved);
  const { campaign, finding, noticedAt, notes } = evidence;
  const save = () =>
    saveFile(`${campaign}-evidence.json`, new Response(`${JSON.stringify(evidence, null, 2)}\n`));
  return (
    <Dialog title={CHANGED} onClose={onClose}>
      <p class="bad finding">{finding.detail}</p>
      <p>
        This device noticed it ({whenText(noticedAt)}), and has checked nothing since. A restore from a backup
        looks the same, and so can a damaged disk, so ask the host what happened.
      </p>
      <p>
        The evidence holds what the server signed. Anyone can put it to <code>campaign-ledger verify</code> on
        their own computer. It shows nothing that an entry says, except a roll or a draw that is false.
      </p>
      {unsaved && (
        <p class="advice">
          <strong>Save it now.</strong> This browser cannot store it, and forgets it when the page closes.
        </p>
      )}
      <div class="buttons">
        <button class="primary" onClick={() => void save()}>
          Save the evidence
        </button>
      </div>
      {notes.length > 0 && (
        <details>
          <summary>Let a friend check</summary>
          <p class="quiet">They paste this under Swap receipts, in their own shield.</p>
          <Copyable label="What the server signed" text={notes.join('\n')} rows={6} />
        </details>
      )}
      <Checkbox checked={understood} onChange={() => setUnderstood(!understood)}>
        I understand that accepting makes this device forget the old history and the evidence
      </Checkbox>
      <div class="buttons">
        <button disabled={!understood} onClick={() => witness.accept()}>
          Accept the new history
        </button>
      </div>
    </Dialog>
  );
}
