import type { Comparison } from '@ledger/witness';
import { useState } from 'preact/hooks';
import {
  AS_TYPED,
  Copyable,
  ErrorMessage,
  Labelled,
  Loaded,
  onSubmit,
  TextField,
  useRequest,
} from '../components/index.js';
import { useDebounced, useRead, useTable } from '../ledger/index.js';
import { parseWholeNumber } from '../whole-number.js';

/** Two ways for two players to find out whether they are shown one history. */
export function Comparing({ checkedTo, receipt }: { checkedTo: number; receipt: string }) {
  return (
    <>
      <Words checkedTo={checkedTo} />
      <details>
        <summary>Swap receipts with a friend</summary>
        <div class="stack">
          <Copyable label="Your receipt" text={receipt} rows={6} />
          <TheirReceipt />
        </div>
      </details>
    </>
  );
}

/** The entry stays the one that the dialog opened at, so that the words do not change while they are being read. */
function Words({ checkedTo }: { checkedTo: number }) {
  const { witness } = useTable().store;
  const [typed, setTyped] = useState(String(checkedTo));
  const seq = parseWholeNumber(useDebounced(typed).replace(/^\s*(#|entry)/i, ''));
  const read = useRead(
    async () => ({ seq, words: seq === undefined ? undefined : await witness.wordsFor(seq) }),
    [seq, (seq ?? 0) > checkedTo && checkedTo],
    { keep: false },
  );
  return (
    <section class="advice stack" aria-label="Words to read aloud">
      <TextField label="Words for entry" inputMode="numeric" {...AS_TYPED} value={typed} onText={setTyped} />
      <div role="status">
        <Loaded read={read}>
          {({ seq, words }) =>
            words ? (
              <p class="words">{words.join(' ')}</p>
            ) : seq === undefined ? (
              <p>Type an entry’s number.</p>
            ) : seq > 0 && seq < checkedTo ? (
              <p>
                No entry has the number {seq} on this device. An entry with several events goes by its last.
                If your friend’s has it, swap receipts.
              </p>
            ) : (
              <p>
                This device has no entry {seq}. Its last is {checkedTo}. If your friend’s has one, swap
                receipts.
              </p>
            )
          }
        </Loaded>
      </div>
      <small>
        Read the number and all the words to a friend. If theirs are the same, you both see one history up to
        that entry, whatever secrets you have. If not, swap receipts, which gives you the evidence.
      </small>
    </section>
  );
}

function describe({ verdict, campaign, seq }: Comparison): string {
  switch (verdict) {
    case 'agrees':
      return `It agrees: you both have the same history up to entry ${seq}. For anything later, they must check yours.`;
    case 'other-campaign':
      return `It is for another campaign on this server, “${campaign}”, such as a fork. It says nothing about this one.`;
    case 'other-server':
      return 'It is signed with another key than this server’s, so it is from another server. If your friend says that it is from this table, read each other the words.';
    case 'forged':
      return 'This server did not sign it: it is forged, or was changed on the way. Ask your friend to copy it again.';
  }
}

const NO_RECEIPT =
  'There is no whole receipt in that. One starts with “campaign-ledger receipt”, and ends with a long signature.';

function TheirReceipt() {
  const { witness } = useTable().store;
  const [comparisons, setComparisons] = useState<readonly Comparison[]>();
  const { run, busy, error } = useRequest();
  const compare = (form: FormData) =>
    run(async () => {
      setComparisons(undefined);
      setComparisons(await witness.compare(form.get('receipt') as string));
    });
  const answers = new Map(comparisons?.map((one) => [describe(one), one.verdict]));
  return (
    <form class="stack" onSubmit={onSubmit(compare)}>
      <Labelled label="A friend’s receipt, or one that you kept">
        <textarea name="receipt" required rows={4} {...AS_TYPED} onInput={() => setComparisons(undefined)} />
      </Labelled>
      <div class="buttons">
        <button aria-busy={busy}>Compare</button>
      </div>
      <ErrorMessage error={error} text={comparisons?.length === 0 ? NO_RECEIPT : undefined} />
      <div role="status">
        {[...answers].map(([text, verdict]) => (
          <p key={text} class={verdict === 'agrees' ? 'good' : 'bad'}>
            {text}
          </p>
        ))}
      </div>
    </form>
  );
}
