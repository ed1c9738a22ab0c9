import { useEffect, useRef, useState } from 'preact/hooks';
import { Menu, useListener } from '../components/index.js';
import { Feed, Ticker } from '../feed/feed.js';
import { useDroppedFiles } from '../imports/moving-in.js';
import { useTable } from '../ledger/index.js';
import { storedValue } from '../storage.js';
import { TimeBar } from '../time/time-bar.js';
import { isolate } from '../wording.js';
import { AppHeader, type AppHeaderProps } from './app-header.js';
import { Banners } from './banners.js';
import { firstTab, listTabs } from './tabs.js';
import { useUnread } from './use-unread.js';
import { useUnusedGames } from './use-unused-games.js';

export function CampaignPage(props: AppHeaderProps) {
  const table = useTable();
  const { campaign, at } = table;
  const lastTab = storedValue('sessionStorage', `tab.${campaign.id}`);
  const [chosen, setChosen] = useState(() => lastTab.get() ?? firstTab(table));
  // A narrow screen shows the feed or a tab, and a wide one both.
  const [feedInFront, setFeedInFront] = useState(false);
  const feedTab = useRef<HTMLButtonElement>(null);
  useListener(['resize'], () => {
    if (!feedTab.current?.offsetParent) setFeedInFront(false);
  });
  useDroppedFiles();
  const unread = useUnread(table, feedInFront);

  const tabs = listTabs(table);
  const open = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  // A narrow screen keeps these in a menu, so that the tabs in use fit on one row.
  const unusedGames = useUnusedGames(table);
  const spare = tabs.filter((tab) => tab !== open && !tab.toDoCount && unusedGames.includes(tab.game ?? ''));
  const toDoCount = tabs.reduce((sum, tab) => sum + (tab.toDoCount ?? 0), 0);
  useEffect(() => {
    document.title = `${toDoCount > 0 ? `(${toDoCount}) ` : ''}${isolate(campaign.name)}`;
    return () => void (document.title = 'Campaign Ledger');
  }, [toDoCount, campaign.name]);

  const showFeed = () => setFeedInFront(true);
  const choose = (id: string) => {
    lastTab.set(id);
    setChosen(id);
    setFeedInFront(false);
  };

  return (
    <div
      class="campaign-page"
      data-front={feedInFront ? 'feed' : 'tab'}
      data-past={at !== undefined}
      data-position={table.refreshedTo}
    >
      <AppHeader {...props} />
      <Banners onShowMembers={() => choose('Table')} />
      <nav aria-label="Panels">
        <button ref={feedTab} class="feed-tab" aria-current={feedInFront} onClick={showFeed}>
          Feed
          {unread > 0 && (
            <span class="count" aria-label={`, ${unread} unread for you`}>
              {unread}
            </span>
          )}
        </button>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            class={spare.includes(tab) ? 'page-tab wide-only' : 'page-tab'}
            aria-current={tab === open}
            onClick={() => choose(tab.id)}
          >
            {tab.name}
            {Boolean(tab.toDoCount) && (
              <span class="count" aria-label={`, ${tab.toDoCount ?? 0} waiting for you`}>
                {tab.toDoCount}
              </span>
            )}
          </button>
        ))}
        {spare.length > 0 && (
          <Menu label="Other games">
            {spare.map(({ id, name }) => (
              <button key={id} onClick={() => choose(id)}>
                {name}
              </button>
            ))}
          </Menu>
        )}
      </nav>
      {/* It takes the focus, so that a tab with no buttons can be scrolled by keyboard. */}
      <main key={open?.id} tabIndex={0}>
        {open?.page}
      </main>
      <Feed isInFront={feedInFront} />
      <Ticker onOpen={showFeed} />
      <TimeBar />
    </div>
  );
}
