import { useState } from 'preact/hooks';
import { Icon, IconButton, Loaded, Menu } from '../components/index.js';
import { useTable } from '../ledger/index.js';
import { Controls } from './controls.js';
import { Stage } from './stage.js';
import type { ReplayStart } from './start.js';
import { useMoments } from './use-moments.js';
import { usePlayback } from './use-playback.js';

interface Props {
  start: ReplayStart;
  onChange: (start: ReplayStart | null) => void;
}

/** A replay for a shared screen. It takes the place of the whole page, and shows no secret until it is asked to. */
export function Replay({ start, onChange }: Props) {
  const { campaign, you } = useTable();
  const [secrets, setSecrets] = useState(false);
  const read = useMoments(start, secrets);
  const playback = usePlayback(read.value);
  const { session, only } = start;

  const play = (changes: ReplayStart) => {
    onChange({ ...start, ...changes });
    playback.restart();
  };
  const leave = () => {
    if (document.fullscreenElement) void document.exitFullscreen();
    onChange(null);
  };
  return (
    <div class="replay">
      <header class="app-header">
        <div class="grow">
          <h1>{campaign.name}</h1>
          <small>
            {only ? 'Highlights' : 'Replay'}
            {session !== undefined && ` of session ${session}`}
          </small>
        </div>
        <Menu label="Replay options">
          <button onClick={() => play({ only: only ? undefined : 'starred' })}>
            {only ? 'Play every moment' : 'Play only starred moments'}
          </button>
          {document.fullscreenEnabled && !document.fullscreenElement && (
            <button onClick={() => void document.documentElement.requestFullscreen()}>Fill the screen</button>
          )}
          {!secrets && you.role !== 'observer' && (
            <button onClick={() => setSecrets(true)}>Show the secrets that I can see</button>
          )}
        </Menu>
        <IconButton icon="close" aria-label="Leave the replay" title="Leave the replay" onClick={leave} />
      </header>
      {secrets && (
        <section class="banner viewing" aria-label="Secrets">
          <Icon name="lock" />
          <p class="grow">Secrets are showing.</p>
          <button onClick={() => setSecrets(false)}>Hide them</button>
        </section>
      )}
      <Loaded read={read}>
        {(story) => (
          <Stage
            story={story}
            playback={playback}
            empty={only ? 'Nothing here is starred.' : 'There is nothing to replay here.'}
            onMore={(after) => play({ after })}
          />
        )}
      </Loaded>
      <Controls playback={playback} />
    </div>
  );
}
