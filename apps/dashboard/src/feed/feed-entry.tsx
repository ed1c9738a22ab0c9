import type { Entry, Event } from '@ledger/client';
import { ForkDialog } from '../chronicle/fork-dialog.js';
import { PlayingCard } from '../ethnis/playing-card.js';
import { useActions } from '../forms/actions.js';
import { Do } from '../forms/buttons.js';
import { textIn } from '../forms/schema.js';
import { hasEvent, openEvents } from '../ledger/entries.js';
import { useTable } from '../ledger/table.js';
import { Confirm } from '../parts/dialog.js';
import { Icon } from '../parts/icon.js';
import { Menu } from '../parts/menu.js';
import { Badge } from '../parts/panel.js';
import { useUndo } from '../time/undo.js';
import { whenText } from '../wording.js';
import { Roll } from './roll.js';
import { gist, isLivePlay, toldEvents } from './telling.js';

const isSecret = ({ audience }: Event) => typeof audience !== 'string';

export function FeedEntry({ entry }: { entry: Entry }) {
  const { memberName } = useTable();
  const { seq, at, command, undone, events } = entry;
  const told = toldEvents(entry);
  const note = 'input' in command && textIn(command.input.note);
  const kinds = [undone && 'undone', hasEvent(entry, /^session\./) && 'milestone'];
  return (
    <li class={['entry', ...kinds].filter(Boolean).join(' ')} data-seq={seq}>
      <div class="lines">
        {told.map((event) => (
          <Line key={event.seq} event={event} />
        ))}
        {openEvents(entry).length < events.length && (
          <p class="sealed">
            <Icon name="lock" /> {told.length > 0 ? 'Part of this is sealed' : 'Something happens in secret'}
          </p>
        )}
        {note && <p class="remark">{note}</p>}
      </div>
      <footer>
        <small class="grow">
          #{seq} · {'by' in command && `${memberName(command.by)} · `}
          <time dateTime={at}>{whenText(at)}</time>
        </small>
        {undone && <Badge tone="warn">Undone</Badge>}
        <Menu label={`Entry ${seq}`}>
          <EntryActions entry={entry} />
        </Menu>
      </footer>
    </li>
  );
}

function Line({ event }: { event: Event }) {
  return (
    <div class={isSecret(event) ? 'line secret' : 'line'}>
      <p>
        {isSecret(event) && (
          <span role="img" aria-label="Entered in secret:" title="Entered in secret">
            <Icon name="lock" />
          </span>
        )}
        {event.text}
      </p>
      {event.type === 'dice.rolled' && <Roll roll={event.data} />}
      {event.type === 'cards.drawn' && (
        <div class="cards small">
          {event.data.cards.map((card) => (
            <PlayingCard key={card} card={card} />
          ))}
        </div>
      )}
    </div>
  );
}

function EntryActions({ entry }: { entry: Entry }) {
  const { sitting, isGm, may } = useTable();
  const { show, close, send } = useActions();
  const undo = useUndo();
  const { seq } = entry;
  const reveal = () =>
    show(
      <Confirm
        title="Show this to everyone?"
        verb="Reveal"
        onClose={close}
        onConfirm={() => send('ledger.disclose', { entry: seq })}
      >
        <blockquote>{gist(entry)}</blockquote>
        <p>What has been seen cannot be unseen, so there is no undo for this.</p>
      </Confirm>,
    );
  return (
    <>
      <button onClick={() => void sitting.travel(seq)}>See the table as it was</button>
      {isGm && isLivePlay(entry) && <button onClick={() => undo({ entry: seq })}>Undo this</button>}
      {isGm && (
        <button onClick={() => undo({ after: seq }, `Undo everything after entry ${seq}?`)}>
          Undo everything after this
        </button>
      )}
      {hasEvent(entry, /^ledger\.undone$/) && <Do command="ledger.redo" input={{ undo: seq }} />}
      {may('ledger.disclose') && 'name' in entry.command && openEvents(entry).some(isSecret) && (
        <button onClick={reveal}>Reveal to everyone</button>
      )}
      {isGm && <button onClick={() => show(<ForkDialog at={seq} />)}>Fork from here</button>}
    </>
  );
}
