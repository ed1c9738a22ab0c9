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
import { gist, isAside, isLivePlay, toldEvents } from './telling.js';

export function FeedEntry({ entry, disclosed }: { entry: Entry; disclosed: ReadonlySet<number> }) {
  const { memberName } = useTable();
  const { seq, at, command, undone, events } = entry;
  const told = toldEvents(entry);
  const isSecret = (event: Event) => typeof event.audience !== 'string' && !disclosed.has(event.seq);
  const note = 'input' in command && textIn(command.input.note);
  const kinds = [undone && 'undone', hasEvent(entry, /^session\./) && 'milestone'];
  return (
    <li class={['entry', ...kinds].filter(Boolean).join(' ')} data-seq={seq}>
      <div class="lines">
        {told.map((event) => (
          <Line
            key={event.seq}
            event={event}
            secret={isSecret(event)}
            quiet={isAside(event) && told.length > 1}
          />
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
          <EntryActions entry={entry} secret={told.some(isSecret)} />
        </Menu>
      </footer>
    </li>
  );
}

function Line({ event, secret, quiet }: { event: Event; secret: boolean; quiet: boolean }) {
  return (
    <div class={`line ${secret ? 'secret' : ''} ${quiet ? 'aside' : ''}`}>
      {secret && (
        <span role="img" aria-label="Secret" title="Not everyone can see this">
          <Icon name="lock" />
        </span>
      )}
      <p>{event.text}</p>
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

function EntryActions({ entry, secret }: { entry: Entry; secret: boolean }) {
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
      {may('ledger.disclose') && 'name' in entry.command && secret && (
        <button onClick={reveal}>Reveal to everyone</button>
      )}
      {isGm && <button onClick={() => show(<ForkDialog at={seq} />)}>Fork from here</button>}
    </>
  );
}
