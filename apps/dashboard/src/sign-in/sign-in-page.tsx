import { useState } from 'preact/hooks';
import {
  Badge,
  CenteredPage,
  ErrorMessage,
  IconButton,
  onSubmit,
  Panel,
  TextField,
} from '../components/index.js';
import { isOnHomeScreen } from '../device.js';
import { isolate, whenText } from '../wording.js';
import { forgetKey, parseKey, savedKeys } from './saved-keys.js';

interface Props {
  errorMessage: string | undefined;
  onSignIn: (key: string) => void;
}

export function SignInPage({ errorMessage, onSignIn }: Props) {
  const [known, setKnown] = useState(savedKeys);
  const [typed, setTyped] = useState('');
  const forget = (key: string) => {
    forgetKey(key);
    setKnown(savedKeys());
  };
  return (
    <CenteredPage>
      {known.length > 0 && (
        <Panel title="Your tables">
          <ul class="rows">
            {known.map(({ key, campaign, campaignId, member, restoredAt, via, wasRefused }) => (
              <li key={key}>
                <button class="saved-key grow" onClick={() => onSignIn(key)}>
                  <strong>{campaign}</strong> <span class="quiet">as {isolate(member)}</span>
                  {via && <Badge>Extra key</Badge>}
                  {wasRefused && <Badge tone="warn">Refused last time</Badge>}
                  {restoredAt && <Badge tone="warn">Restored {whenText(restoredAt)}</Badge>}
                  {known.some((other) => other.campaign === campaign && other.campaignId !== campaignId) &&
                    campaignId && <small>Its link has “#key={campaignId}.” in it</small>}
                </button>
                <IconButton
                  icon="close"
                  aria-label={`Forget ${isolate(campaign)} as ${isolate(member)}${via ? ', by an extra key' : ''}`}
                  onClick={() => forget(key)}
                />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Sit down">
        <form class="stack" onSubmit={onSubmit(() => onSignIn(parseKey(typed)))}>
          <TextField
            label="Your link or key"
            type="password"
            required
            autoComplete="off"
            value={typed}
            onText={setTyped}
          />
          <ErrorMessage text={errorMessage} />
          <button class="primary">Sign in</button>
        </form>
        <p class="quiet">
          <strong>Playing?</strong> Your GM sends you a link.
          {isOnHomeScreen() && ' Copy it and paste it above, since tapping it may open the browser instead.'}
        </p>
        <p class="quiet">
          <strong>Starting a campaign?</strong> Sign in with the server’s admin key. The server says where
          that is when it starts: usually in the file <code>data/admin.key</code>.
        </p>
      </Panel>
      <a class="quiet" href="docs" target={isOnHomeScreen() ? '_blank' : undefined}>
        Build on the API
      </a>
    </CenteredPage>
  );
}
