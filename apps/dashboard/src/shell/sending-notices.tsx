import type { Entry } from '@ledger/client';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Dialog, Toast } from '../components/index.js';
import { EntryList, summarize } from '../feed/entry-display.js';
import { titleOf } from '../forms/index.js';
import { type Question, useTable } from '../ledger/index.js';

const MOST_LISTED = 10;

/** Shows the questions and notices of the `CommandSender`. While it is held, they wait out of sight. */
export function SendingNotices({ isHeld }: { isHeld: boolean }) {
  const { sender } = useTable().store;
  const [question, setQuestion] = useState<Question>();
  const [repeated, setRepeated] = useState<Entry>();
  const [isSlow, setIsSlow] = useState(false);
  useLayoutEffect(() => {
    sender.onQuestion = setQuestion;
    sender.onRepeat = setRepeated;
    sender.onSlow = setIsSlow;
  }, [sender]);
  if (isHeld) return null;
  return (
    <>
      {question && <StillWanted {...question} />}
      {isSlow && (
        <Toast role="status" onDismiss={() => setIsSlow(false)}>
          Still sending. There is no need to press again.
        </Toast>
      )}
      {repeated && (
        <Toast role="status" onDismiss={() => setRepeated(undefined)}>
          Your first try had gone through, so it counts once: {summarize(repeated)}.
        </Toast>
      )}
    </>
  );
}

function StillWanted({ command, entries, answer }: Question) {
  return (
    <Dialog title="The table has moved on" onClose={() => answer(false)}>
      <p>This happened just before your “{titleOf(command)}”, which has not been sent:</p>
      <EntryList entries={entries.slice(-MOST_LISTED)} total={entries.length} />
      <footer>
        <button onClick={() => answer(true)}>Send it anyway</button>
        <button class="primary" onClick={() => answer(false)}>
          Don’t send it
        </button>
      </footer>
    </Dialog>
  );
}
