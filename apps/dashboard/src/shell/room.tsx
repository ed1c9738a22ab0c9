import { useEffect, useState } from 'preact/hooks';
import { Feed } from '../feed/feed.js';
import { Ticker } from '../feed/ticker.js';
import { troubleText } from '../ledger/server.js';
import { useTable } from '../ledger/table.js';
import { remembered } from '../storage.js';
import { PlaybackContext, usePlayback } from '../time/playback.js';
import { TimeBar } from '../time/time-bar.js';
import { Masthead, type MastheadProps } from './masthead.js';
import { firstTab, tabsOf } from './tabs.js';

export function Room(props: MastheadProps) {
  const table = useTable();
  const { campaign, connected, trouble, at } = table;
  const lastTab = remembered('sessionStorage', `tab.${campaign.id}`);
  const [chosen, setChosen] = useState(() => lastTab.get() ?? firstTab(table));
  // A narrow screen shows the feed or a tab, and a wide one both.
  const [feedInFront, setFeedInFront] = useState(false);
  const playback = usePlayback(table);

  const tabs = tabsOf(table);
  const open = tabs.find(({ name }) => name === chosen) ?? tabs[0];
  const waiting = tabs.reduce((sum, tab) => sum + (tab.waiting ?? 0), 0);
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${campaign.name}`;
    return () => void (document.title = 'Campaign Ledger');
  }, [waiting, campaign.name]);

  const choose = (name: string) => {
    lastTab.set(name);
    setChosen(name);
    setFeedInFront(false);
  };
  // A replay is there to be watched, and the list of sessions shows none of it.
  useEffect(() => {
    if (playback.playing && chosen === 'Chronicle') choose(firstTab(table));
  }, [playback.playing]);

  return (
    <PlaybackContext.Provider value={playback}>
      <div class="room" data-front={feedInFront ? 'feed' : 'tab'} data-past={at !== undefined}>
        <Masthead {...props} />
        {(!connected || trouble !== undefined) && (
          <p class="banner" role="alert">
            {connected
              ? `The page is behind. ${troubleText(trouble)}`
              : 'Disconnected. The page catches up by itself when the server is back.'}
          </p>
        )}
        <nav aria-label="Panels">
          <button class="feed-tab" aria-current={feedInFront} onClick={() => setFeedInFront(true)}>
            Feed
          </button>
          {tabs.map((tab) => (
            <button
              key={tab.name}
              class="page-tab"
              aria-current={tab === open}
              onClick={() => choose(tab.name)}
            >
              {tab.name}
              {Boolean(tab.waiting) && (
                <span class="count" aria-label={`, ${tab.waiting ?? 0} waiting for you`}>
                  {tab.waiting}
                </span>
              )}
            </button>
          ))}
        </nav>
        <main key={open?.name}>{open && <open.Page />}</main>
        <Feed />
        <Ticker onOpen={() => setFeedInFront(true)} />
        <TimeBar />
      </div>
    </PlaybackContext.Provider>
  );
}
