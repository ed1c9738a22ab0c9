import type { Entry } from '@ledger/client';
import { ForkDialog } from '../chronicle/fork-dialog.js';
import { Badge, Confirm, Icon, Menu } from '../components/index.js';
import { DrawnCards } from '../ethnis/playing-card.js';
import { asText, DialogButton, FormButton, SendButton, useActions } from '../forms/index.js';
import { HandoutLink } from '../journal/handout.js';
import {
  hasEvent,
  isReversal,
  type ReadableEvent,
  remarkOf,
  sendingOf,
  useTable,
  visibleEvents,
} from '../ledger/index.js';
import { CorrectButtons } from '../time/correct.js';
import { UndoThis } from '../time/undo.js';
import { useUndo } from '../time/use-undo.js';
import { ProvenBadge } from '../witness/shield.js';
import { joined, whenText } from '../wording.js';
import { audienceText, isSecret } from './audience.js';
import { CustomData } from './custom-data.js';
import { displayedEvents, hasSealedPart, isMinor, sentencesOf, summarize } from './entry-display.js';
import { RedactThis } from './redact.js';
import { Links, Referred, refersBack, SentVia } from './referred.js';
import { Reply } from './reply.js';
import { Roll } from './roll.js';
import { Star } from './star.js';

export function FeedEntry({ entry }: { entry: Entry }) {
  const { memberName } = useTable();
  const { seq, at, undone } = entry;
  const displayed = displayedEvents(entry);
  const [handout] = displayed.flatMap(({ data }) => ('handout' in data ? data.handout : []));
  const sent = sendingOf(entry);
  const note = remarkOf(entry);
  const kinds = [undone && 'undone', hasEvent(entry, /^session\.(started|ended)/) && 'milestone'];
  return (
    <li class={joined(['entry', ...kinds])} data-seq={seq} tabIndex={-1}>
      <div class="lines">
        {entry.restated && <Superseded entry={entry} />}
        {displayed.map((event, index) => (
          <Line
            key={index}
            event={event}
            next={displayed[index + 1]}
            quiet={isMinor(event) && displayed.length > 1}
          />
        ))}
        {hasSealedPart(entry) && (
          <p class="sealed">
            <Icon name="lock" />{' '}
            {displayed.length > 0 ? 'Part of this is sealed' : 'Something happens in secret'}
          </p>
        )}
        {handout && !undone && <HandoutLink id={handout} />}
        {note && <Remark note={note} entry={entry} />}
        {entry.correctedBy && (
          <Links lines={entry.correctedBy.map((seq) => ({ seq, text: 'corrects this' }))} />
        )}
      </div>
      <footer>
        <small class="grow">
          #{seq} · {sent && `${memberName(sent.by)} · `}
          {sent?.via && <SentVia via={sent.via} />}
          <time dateTime={at}>{whenText(at)}</time>
        </small>
        {!undone && displayed[0] && <Reply event={displayed[0]} />}
        <ProvenBadge seq={seq} />
        {undone && <Badge tone="warn">Undone</Badge>}
        {!undone && entry.restated && <Badge tone="warn">Corrected</Badge>}
        <Star entry={entry} />
        <Menu label={`Entry ${seq}`}>
          <EntryActions entry={entry} secret={displayed.some(isSecret)} />
        </Menu>
      </footer>
    </li>
  );
}

/** The stored events that a correction has replaced. They are what the witness has checked, so they stay in sight. */
function Superseded({ entry }: { entry: Entry }) {
  const standing = new Set(entry.restated?.map(({ text }) => text));
  const replaced = displayedEvents(entry, visibleEvents(entry)).filter(({ text }) => !standing.has(text));
  return (
    <del class="superseded">
      {replaced.map((event) => (
        <Line key={event.seq} event={event} quiet />
      ))}
    </del>
  );
}

/** The note that was sent with a command. Only a viewer who sees every event of the entry, even padding, gets it. */
function Remark({ note, entry }: { note: string; entry: Entry }) {
  return (
    <p class="remark">
      {note}
      {visibleEvents(entry).some(isSecret) && (
        <small class="audience secret"> Sealed with this entry’s secrets</small>
      )}
    </p>
  );
}

function Line({
  event,
  next,
  quiet,
}: {
  event: ReadableEvent;
  next?: ReadableEvent | undefined;
  quiet?: boolean;
}) {
  const table = useTable();
  const secret = isSecret(event);
  const [seenBy, nextSeenBy] = [event, next].map((one) => audienceText(table, one));
  return (
    <div class={`line ${secret ? 'secret' : ''} ${quiet ? 'aside' : ''}`}>
      {secret && (
        <span role="img" aria-label="Secret" title={seenBy}>
          <Icon name="lock" />
        </span>
      )}
      <p>{event.text}</p>
      {event.type === 'dice.rolled' && <Roll roll={event.data} />}
      {event.type === 'roll.followed' && <Roll roll={event.data} />}
      {event.type === 'cards.drawn' && <DrawnCards draw={event.data} />}
      {event.type === 'custom.recorded' && <CustomData data={event.data.data} />}
      {refersBack(event) && <Referred event={event} />}
      {secret && seenBy !== nextSeenBy && <small class="audience secret">{seenBy}</small>}
    </div>
  );
}

function EntryActions({ entry, secret }: { entry: Entry; secret: boolean }) {
  const { store, managesTable, may } = useTable();
  const { send } = useActions();
  const undo = useUndo();
  const { seq } = entry;
  const [changed] = visibleEvents(entry).flatMap(({ type, data }) =>
    /^(hit-points|xp)\./.test(type) && 'character' in data ? asText(data.character) : [],
  );
  const reveal = (
    <Confirm
      title="Show this to everyone?"
      verb="Reveal"
      onConfirm={() => send('ledger.disclose', { entry: seq })}
    >
      <blockquote>{summarize(entry)}</blockquote>
      {entry.restated && (
        <p>
          They will also see it as it was first sent:{' '}
          {sentencesOf(displayedEvents(entry, visibleEvents(entry)))}
        </p>
      )}
      <p>What has been seen cannot be unseen, so there is no undo for this.</p>
    </Confirm>
  );
  return (
    <>
      <button onClick={() => void store.travel(seq)}>See the table as it was</button>
      {managesTable && <UndoThis entry={seq} />}
      <CorrectButtons entry={entry} />
      {managesTable && <button onClick={() => undo({ after: seq })}>Undo everything after this</button>}
      {changed && !entry.undone && (
        <FormButton command="character.amend" given={{ corrects: seq }} start={{ character: changed }}>
          Make up for this
        </FormButton>
      )}
      {hasEvent(entry, /^ledger\.undone$/) && <SendButton command="ledger.redo" input={{ undo: seq }} />}
      {may('ledger.disclose') && 'name' in entry.command && secret && !isReversal(entry) && (
        <>
          <DialogButton opens={reveal}>Reveal to everyone</DialogButton>
          <FormButton
            command="ledger.disclose"
            title="Show to some"
            given={{ entry: seq }}
            requires={['to']}
          />
        </>
      )}
      <RedactThis entry={entry} />
      {managesTable && <DialogButton opens={<ForkDialog at={seq} />}>Fork from here</DialogButton>}
    </>
  );
}
