import type { Moment, Schemas } from '@ledger/client';
import { HitPointBar } from '../characters/hit-points.js';
import { Badge, Icon } from '../components/index.js';
import { DrawnCards } from '../ethnis/playing-card.js';
import { Roll } from '../feed/roll.js';
import { formatNumber, isolate, signed } from '../wording.js';

// These draw only what a moment holds. The page's own views are the viewer's, secrets and all.

export function MomentCard({ moment: { events, changes, starred, secret } }: { moment: Moment }) {
  const note = events[0]?.note;
  return (
    <article class="moment" aria-label="This moment">
      {(starred || secret) && (
        <div class="chips">
          {starred && (
            <Badge tone="warn">
              <Icon name="star" /> Starred
            </Badge>
          )}
          {secret && (
            <Badge tone="secret">
              <Icon name="lock" /> Secret
            </Badge>
          )}
        </div>
      )}
      {events.map((event, index) => (
        <div key={index} class="line">
          <p>{event.text}</p>
          {event.type === 'dice.rolled' && <Roll roll={event.data} />}
          {event.type === 'roll.followed' && <Roll roll={event.data} />}
          {event.type === 'cards.drawn' && <DrawnCards draw={event.data} />}
        </div>
      ))}
      {note && <p class="remark">{note}</p>}
      {changes.length > 0 && (
        <ul class="changes" aria-label="Changed numbers">
          {changes.map((change, index) => (
            <Change key={index} {...change} />
          ))}
        </ul>
      )}
    </article>
  );
}

function Change({ name, title, before, after, max }: Schemas['NumberChange']) {
  return (
    <li>
      <small>
        {isolate(name)} · {isolate(title)}
      </small>
      <span>
        <span class="quiet">{formatNumber(before)} → </span>
        <strong>{formatNumber(after)}</strong>
        {max !== undefined && <span class="quiet">/{formatNumber(max)}</span>}{' '}
        <b class={after > before ? 'good' : 'bad'}>{signed(after - before)}</b>
      </span>
    </li>
  );
}

/** The player characters who have hit points or conditions to show, as a moment left them. */
export function Party({ party }: Pick<Moment, 'party'>) {
  return (
    <section class="replay-party" aria-label="The party">
      {party
        .filter(({ hitPoints, conditions }) => hitPoints ?? conditions.length > 0)
        .map((one) => (
          <div key={one.character}>
            <p>
              <bdi>{one.name}</bdi> <small>{one.conditions.map(isolate).join(', ')}</small>
            </p>
            <HitPointBar of={one} />
          </div>
        ))}
    </section>
  );
}
