import { Dialog, Loaded } from '../components/index.js';
import { isOnHomeScreen } from '../device.js';
import { DialogButton } from '../forms/index.js';
import { fetchedCode, useRead } from '../ledger/index.js';

export const HomeScreenButton = () =>
  isOnHomeScreen() ? null : <DialogButton opens={<HomeScreenDialog />}>Put on the home screen</DialogButton>;

function HomeScreenDialog() {
  const read = useRead(() => fetchedCode(import('./home-screen.js')), []);
  return (
    <Dialog title="Put on the home screen">
      <Loaded read={read}>{({ HomeScreenSteps }) => <HomeScreenSteps />}</Loaded>
    </Dialog>
  );
}
