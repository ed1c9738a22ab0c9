import type { Schemas } from '@ledger/client';
import type { Memory } from '@ledger/witness';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import {
  Badge,
  Copyable,
  DescriptionList,
  Dialog,
  ErrorMessage,
  Icon,
  Loaded,
  useRequest,
} from '../components/index.js';
import { DialogButton, useActions } from '../forms/index.js';
import { fetchedCode, useRead, useTable } from '../ledger/index.js';
import { counted, formatNumber, ifAny, missingRulesText, whenText } from '../wording.js';
import { CHANGED, ShowAlarm } from './alarm.js';
import { ForgettingBanner, HowLongRemembered, whyForgets } from './forgetting.js';
import type { WitnessState } from './page-witness.js';
import { useWitness } from './use-witness.js';

function looksOf(state: WitnessState) {
  const { alarm, status, share, unsaved } = state;
  if (alarm) return { title: CHANGED, icon: 'warning', tone: 'bad' } as const;
  if (status === 'checked' && whyForgets(state)) {
    const title = unsaved ? 'Checked, but not remembered' : 'Checked, but may be forgotten';
    return { title, icon: 'forgetful', tone: 'warn' } as const;
  }
  if (status === 'checked') return { title: 'Checked on this device', icon: 'shield', tone: 'good' } as const;
  const checking = share === undefined ? 'Checking…' : `Checking… ${Math.floor(share * 100)}%`;
  return { title: status === 'stalled' ? 'Not checked' : checking, icon: 'unchecked', tone: '' } as const;
}

/** Says what this browser has established about the history, and no more. */
export function Shield() {
  const { title, icon, tone } = looksOf(useWitness((all) => all));
  return (
    <DialogButton class={`plain shield ${tone}`} aria-label={title} opens={<ShieldDialog />}>
      <Icon name={icon} /> <span class="wide-only">{title}</span>
    </DialogButton>
  );
}

export const ShieldBanner = () => <ForgettingBanner opens={<ShieldDialog />} />;

function ShieldDialog() {
  const { witness } = useTable().store;
  const state = useWitness((all) => all);
  const { alarm, status, share, reason, memory } = state;
  const comparing = useRead(() => fetchedCode(import('./comparing.js')), []);
  const checkedTo = memory?.progress?.position.seq;
  if (alarm) return <HandOverToAlarm />;
  return (
    <Dialog title={looksOf(state).title}>
      {status === 'checking' && (
        <p>
          <progress aria-label="Checked so far" {...(share !== undefined && { value: share })} /> Play goes on
          meanwhile.
        </p>
      )}
      {status === 'stalled' && <p class="bad">This device cannot check the history just now. {reason}</p>}
      <HowLongRemembered />
      {memory && checkedTo !== undefined && checkedTo >= memory.since.seq && (
        <Loaded read={comparing}>
          {({ Comparing }) => <Comparing checkedTo={checkedTo} receipt={memory.receipt} />}
        </Loaded>
      )}
      {memory?.progress && <Established {...state} memory={memory} progress={memory.progress} />}
      <p>
        The host can still read every secret, foresee the host’s own rolls, and turn a roll away. The rules
        are checked by the server alone, which also words each sentence and adds up the sheets. This page
        comes from the host too: <code>campaign-ledger watch</code> makes the same checks without it.
      </p>
      <div class="buttons">
        <button onClick={() => witness.recheckAll()}>Check every entry again</button>
      </div>
      <ServerCheck />
      {memory && (
        <details>
          <summary>Keep a receipt</summary>
          <p class="quiet">
            It is the server’s signed word for the history so far. With it, the key and an export,{' '}
            <code>campaign-ledger verify</code> shows on any computer that nothing up to here was changed.
          </p>
          <Copyable label="Receipt" text={memory.receipt} rows={6} />
          <Copyable label="The server’s key" text={memory.verifierKey} />
        </details>
      )}
    </Dialog>
  );
}

function HandOverToAlarm() {
  const { close } = useActions();
  const showAlarm = useContext(ShowAlarm);
  useLayoutEffect(() => {
    close();
    showAlarm();
  }, []);
  return null;
}

function Established({
  memory: { since, acceptedFaults },
  progress: { position, counts },
  rolls,
}: WitnessState & { memory: Memory; progress: NonNullable<Memory['progress']> }) {
  return (
    <>
      <p>
        This device has checked the history up to entry {position.seq}. It has watched since entry {since.seq}{' '}
        ({new Date(since.at).toLocaleDateString(undefined, { dateStyle: 'medium' })}), and cannot tell what
        was rewritten before then.
      </p>
      {acceptedFaults && (
        <p class="bad">
          A changed history was accepted on this device ({whenText(since.at)})
          {acceptedFaults.length > 0 &&
            `, with ${counted(acceptedFaults.length, 'entry that fails', 'entries that fail')} a check`}
          .
        </p>
      )}
      <DescriptionList
        of={{
          Entries: formatNumber(counts.entries),
          'Sealed from you, wholly or partly': formatNumber(counts.sealed),
          'Draws recomputed': formatNumber(counts.draws.checked),
          'Draws whose seed is sealed': ifAny(counts.draws.unchecked),
          'From real dice or cards': ifAny(counts.draws.entered),
          'Your rolls, proven': formatNumber(rolls.proven),
          'Your rolls, sound but not proven': formatNumber(rolls.unproven),
        }}
      />
      <p class="quiet">
        A roll is proven when its faces follow from this device’s own randomness and a seed that the host had
        fixed before. A host could still steer them by changing the formula, or by bending a game’s rule for
        what is rolled. A roll is sound but not proven if another draw got in just before it. That happens at
        a busy table, but a host could also do it to change the seed.
      </p>
    </>
  );
}

function reportText({ fault, entries, unchecked, missingRules }: Schemas['Verification']): string {
  if (fault)
    return `The server says that entry ${fault.entry} fails the ${fault.check} check. ${fault.detail}`;
  const checked = `The server says that the rules hold in ${formatNumber(entries - unchecked)} of ${counted(entries, 'entry', 'entries')}.`;
  if (missingRules) return `${checked} To check the others, it needs ${missingRulesText(missingRules)}.`;
  return unchecked === 0
    ? checked
    : `${checked} The others are unchecked: they rest on secrets that you cannot see, on later rules than it has, or on an old command that has been erased.`;
}

/** The server's own check, which alone covers the rules. It reads the whole history, so it runs only on request. */
function ServerCheck() {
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

/** Marks an entry whose draws were sent from this device, and are proven to it. */
export function ProvenBadge({ seq }: { seq: number }) {
  const isProven = useWitness(
    ({ alarm, rolls }) => !alarm && rolls.newest.some(([one, proven]) => one === seq && proven),
  );
  return isProven ? (
    <span title="These faces follow from this device’s own randomness, and a seed that the host had fixed before">
      <Badge tone="good">Proven</Badge>
    </span>
  ) : null;
}
