import { useEffect, useMemo, useState } from 'preact/hooks';
import { CenteredPage, ErrorMessage, Loading, Toast } from '../components/index.js';
import {
  buildTable,
  CampaignStore,
  fetchedCode,
  isHistoryChanged,
  isProblem,
  isRulesMissing,
  isShutOutOfFork,
  labelViewer,
  newClient,
  TableContext,
  type TableState,
  useRead,
} from '../ledger/index.js';
import { noteInHistory } from '../sign-in/browser-history.js';
import { markRefused, savedKeyFor, saveKey } from '../sign-in/saved-keys.js';
import { AlarmBanner, AlarmProvider } from '../witness/alarm.js';
import { PageWitness } from '../witness/page-witness.js';
import { RulesMissing } from './rules-missing.js';

const NO_SUCH_KEY =
  'That key opens nothing here. It may have been replaced or revoked, or its campaign deleted: ask your GM for a new link. If nobody’s link works, the server may have been started without its data, and yours will work again once that is put right.';

/** A key is printable ASCII. Anything else could not even be sent in a header. */
const KEY = /^[ -~]+$/;

const MEMBERS_KEY = /^[\w-]+\.[0-9a-f]{48}$/;

const FORK_IS_GONE = 'That fork is no longer open to the table, so you are back in the original.';

const RELOADED =
  'The server’s history has changed, so the page has loaded it afresh. Check the feed before you go on.';

const mayBeDamage = (error: unknown) =>
  isProblem(error) && ['campaign-damaged', 'internal-error'].includes(error.code);

/** Most of the page's code. On a slow link it arrives while the campaign's views make their round trips. */
const fetchScreen = () => fetchedCode(import('./campaign-screen.js'));

interface Props {
  memberKey: string;
  /** An open fork to show, in place of the key's own campaign. */
  fork: string | undefined;
  /** Something to tell the member once the campaign has opened. */
  notice: string | undefined;
  onForkChange: (fork: string | undefined, reason?: string) => void;
  onKeyChange: (key: string | undefined, reason?: string) => void;
  onAdmin: () => void;
}

/** Opens the campaign that a key belongs to and provides it to the page. The admin key goes to `onAdmin` instead. */
export function CampaignLoader(props: Props) {
  const [witness] = useState(() => new PageWitness(props.memberKey, props.fork));
  useEffect(() => () => witness.close(), []);
  return (
    <AlarmProvider witness={witness}>
      <WitnessedCampaign {...props} witness={witness} />
    </AlarmProvider>
  );
}

function WitnessedCampaign({
  witness,
  memberKey,
  fork,
  notice,
  onForkChange,
  onKeyChange,
  onAdmin,
}: Props & { witness: PageWitness }) {
  const [loaded, setLoaded] = useState<{ store: CampaignStore; state: TableState }>();
  const [loadError, setLoadError] = useState<unknown>();
  const [tries, setTries] = useState(0);
  const [message, setMessage] = useState(notice);
  const [viewedAs, viewAs] = useState<string>();
  const { value: screen, error: screenError } = useRead(fetchScreen, []);

  useEffect(() => {
    const unmounted = new AbortController();
    const rejectKey = () => {
      markRefused(memberKey);
      onKeyChange(undefined, NO_SUCH_KEY);
    };
    const fail = (error: unknown) => {
      if (unmounted.signal.aborted) return;
      if (isProblem(error, 401)) rejectKey();
      else if (fork !== undefined && isShutOutOfFork(error))
        onForkChange(undefined, error.status === 404 ? FORK_IS_GONE : error.message);
      else if (viewedAs !== undefined && isProblem(error, 404)) viewAs(undefined);
      else setLoadError(error);
    };
    const reopenOrFail = (error: unknown) => {
      if (!isHistoryChanged(error)) {
        fail(error);
        // It is opened afresh when the game is back.
        if (isRulesMissing(error)) unmounted.abort();
      } else {
        witness.catchUp();
        setMessage(RELOADED);
        setTries(tries + 1);
      }
    };
    async function load() {
      const client = newClient(memberKey);
      if (!MEMBERS_KEY.test(memberKey)) {
        // This is refused unless it is the admin key.
        await client.listCampaigns();
        onAdmin();
        return;
      }
      const own = client.campaign(fork);
      const api = viewedAs === undefined ? own : own.as(viewedAs);
      const store = await CampaignStore.open(api, witness, reopenOrFail);
      if (unmounted.signal.aborted) {
        store.close();
        return;
      }
      unmounted.signal.onabort = () => store.close();
      if (viewedAs === undefined && fork === undefined) {
        const { campaign, origin } = store.state;
        const saved = savedKeyFor(
          memberKey,
          campaign,
          { ...campaign.you, name: labelViewer(store.state) },
          origin,
        );
        saveKey(saved);
        noteInHistory(saved);
      }
      store.onChange = (state) => setLoaded({ store, state });
      store.onChange(store.state);
    }
    setLoadError(undefined);
    setLoaded(undefined);
    if (KEY.test(memberKey)) load().catch(fail);
    else rejectKey();
    return () => unmounted.abort();
  }, [tries, viewedAs]);

  const isSuspect = mayBeDamage(loadError ?? loaded?.state.loadError);
  useEffect(() => {
    if (isSuspect) witness.checkAfterFailure();
  }, [isSuspect]);

  const table = useMemo(
    () => loaded && buildTable(loaded.store, loaded.state, viewAs, onForkChange),
    [loaded],
  );
  const tryAgain = () => setTries(tries + 1);
  if (loadError !== undefined) {
    return (
      <CenteredPage>
        <AlarmBanner witness={witness} />
        {isRulesMissing(loadError) ? (
          <RulesMissing
            api={newClient(memberKey).campaign(fork)}
            reason={loadError.message}
            onChange={tryAgain}
          />
        ) : (
          <>
            <ErrorMessage error={loadError} />
            <button class="primary" onClick={tryAgain}>
              Try again
            </button>
          </>
        )}
        {fork !== undefined && <button onClick={() => onForkChange(undefined)}>Back to the original</button>}
        <button onClick={() => onKeyChange(undefined)}>Use another key</button>
      </CenteredPage>
    );
  }
  if (!table || !screen) {
    return (
      <CenteredPage>
        <AlarmBanner witness={witness} />
        <Loading>Opening the ledger…</Loading>
        <ErrorMessage error={screenError} />
      </CenteredPage>
    );
  }
  return (
    <TableContext.Provider value={table}>
      <screen.CampaignScreen memberKey={memberKey} onKeyChange={onKeyChange} />
      {message !== undefined && (
        <Toast role="status" onDismiss={() => setMessage(undefined)}>
          {message}
        </Toast>
      )}
    </TableContext.Provider>
  );
}
