import { useState } from 'preact/hooks';
import { useListener } from './components/index.js';
import { CampaignLoader } from './shell/campaign-loader.js';
import { AdminPage } from './sign-in/admin-page.js';
import {
  forkInHistory,
  type HistoryState,
  keyFromHistory,
  noteForkInHistory,
} from './sign-in/browser-history.js';
import { keyAtStart, keyInAddress, keyOfThisTab } from './sign-in/saved-keys.js';
import { SignInPage } from './sign-in/sign-in-page.js';

/** Shows the sign-in page, the admin’s page or a campaign, according to the key that this tab is signed in with. */
export function App() {
  const [key, setKey] = useState(keyAtStart);
  const [fork, setFork] = useState(forkInHistory);
  const [adminKey, setAdminKey] = useState<string>();
  const [errorMessage, setErrorMessage] = useState<string>();

  const switchKey = (next: string | undefined, reason?: string) => {
    keyOfThisTab.set(next);
    setKey(next);
    setFork(undefined);
    setErrorMessage(reason);
    setAdminKey(undefined);
  };

  // A fork that shuts the member out is no place to go Back to.
  const switchFork = (next: string | undefined, reason?: string) => {
    noteForkInHistory(next, reason === undefined ? 'pushState' : 'replaceState');
    setFork(next);
    setErrorMessage(reason);
  };

  useListener(['hashchange'], () => {
    const linked = keyInAddress();
    if (linked) switchKey(linked);
  });
  useListener(['popstate'], ({ state }) => {
    if (!state) return;
    switchKey(keyFromHistory(state as HistoryState));
    setFork(forkInHistory());
  });

  if (key) {
    const openAdminPage = () => {
      switchKey(undefined);
      setAdminKey(key);
    };
    return (
      <CampaignLoader
        key={`${key} ${fork ?? ''}`}
        memberKey={key}
        fork={fork}
        notice={errorMessage}
        onKeyChange={switchKey}
        onForkChange={switchFork}
        onAdmin={openAdminPage}
      />
    );
  }
  if (adminKey)
    return <AdminPage adminKey={adminKey} onSignIn={switchKey} onLeave={() => setAdminKey(undefined)} />;
  return <SignInPage errorMessage={errorMessage} onSignIn={switchKey} />;
}
