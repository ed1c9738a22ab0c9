import { useState } from 'preact/hooks';
import { Icon } from '../parts/icon.js';
import { onSubmit, Panel, Refused } from '../parts/panel.js';
import { forgetSeat, keyIn, seats } from './keyring.js';
import { Porch } from './porch.js';

export function Door({ refusal, onSit }: { refusal: string | undefined; onSit: (key: string) => void }) {
  const [known, setKnown] = useState(seats);
  const [typed, setTyped] = useState('');
  const forget = (key: string) => {
    forgetSeat(key);
    setKnown(seats());
  };
  return (
    <Porch>
      {known.length > 0 && (
        <Panel title="Your tables">
          <ul class="rows">
            {known.map(({ key, campaign, member }) => (
              <li key={key}>
                <button class="seat grow" onClick={() => onSit(key)}>
                  <strong>{campaign}</strong> <span class="quiet">as {member}</span>
                </button>
                <button
                  class="plain"
                  aria-label={`Forget ${campaign} as ${member}`}
                  onClick={() => forget(key)}
                >
                  <Icon name="close" />
                </button>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Sit down">
        <form class="stack" onSubmit={onSubmit(() => onSit(keyIn(typed)))}>
          <label class="field">
            <span>Your link or key</span>
            <input
              type="password"
              required
              autoComplete="off"
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <Refused text={refusal} />
          <button class="primary">Sign in</button>
        </form>
        <p class="quiet">
          <strong>Playing?</strong> Your GM sends you a link.
        </p>
        <p class="quiet">
          <strong>Starting a campaign?</strong> Sign in with the server’s admin key. The server says where
          that is when it starts: usually in the file <code>data/admin.key</code>.
        </p>
      </Panel>
      <a class="quiet" href="docs">
        Build on the API
      </a>
    </Porch>
  );
}
