import { useEffect, useState } from 'preact/hooks';
import { AdminDesk } from './door/admin-desk.js';
import { Door } from './door/door.js';
import { currentKey, holdKey, keyInAddress } from './door/keyring.js';
import { Seating } from './shell/seating.js';

export function App() {
  const [key, setKey] = useState(() => keyInAddress() ?? currentKey());
  const [adminKey, setAdminKey] = useState<string>();
  const [refusal, setRefusal] = useState<string>();

  const sit = (next: string | undefined, why?: string) => {
    holdKey(next);
    setKey(next);
    setRefusal(why);
    setAdminKey(undefined);
  };

  useEffect(() => {
    const followLink = () => {
      const linked = keyInAddress();
      if (linked) sit(linked);
    };
    addEventListener('hashchange', followLink);
    return () => removeEventListener('hashchange', followLink);
  }, []);

  if (key) {
    const toDesk = () => {
      sit(undefined);
      setAdminKey(key);
    };
    return <Seating key={key} memberKey={key} onMove={sit} onAdmin={toDesk} />;
  }
  if (adminKey) return <AdminDesk adminKey={adminKey} onSit={sit} onLeave={() => setAdminKey(undefined)} />;
  return <Door refusal={refusal} onSit={sit} />;
}
