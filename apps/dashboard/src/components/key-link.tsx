import { generate } from 'lean-qr';
import { toSvgPath } from 'lean-qr/extras/svg';
import { useMemo, useState } from 'preact/hooks';
import { linkFor, newClient, SERVER_URL, useRead } from '../ledger/index.js';
import { sleep } from '../sleep.js';
import { Copyable } from './copyable.js';
import { SelectField } from './inputs.js';
import { addressesForLinks, type Reach, reachOf } from './link-reach.js';

/** A key is shown only once, so its link waits no longer than this for the server's addresses. */
const PATIENCE_MS = 3000;

interface KeyLinkProps {
  readonly label: string;
  readonly memberKey: string;
  /** For a link that a program opens, and not a person. It gets no QR code. */
  readonly linkAt?: (address: string) => string;
}

/** A member's link, to copy or to scan, at the address that the most people can open. A warning comes before it. */
export function KeyLink({ label, memberKey, linkAt }: KeyLinkProps) {
  const { value: server, error } = useRead(
    (signal) => newClient(memberKey).addresses({ signal }),
    [memberKey],
  );
  const { value: isLate } = useRead(() => sleep(PATIENCE_MS).then(() => true), []);
  const [chosen, setChosen] = useState<string>();
  if (!server && error === undefined && !isLate) return <p class="loading">Making the link…</p>;

  const addresses = server ? addressesForLinks(SERVER_URL, server) : [];
  const address = chosen ?? addresses[0] ?? SERVER_URL;
  const reach = reachOf(address);
  const isElsewhere = addresses.indexOf(SERVER_URL) > 0;
  const link = linkAt?.(address) ?? linkFor(memberKey, address);
  return (
    <>
      {!server && (
        <p class="advice">
          The server has not said where players reach it, so this link has this page’s address.
        </p>
      )}
      {isElsewhere && (
        <p class="advice" role="note">
          <strong>This page is not at the server’s public address.</strong> If that is an earlier tunnel’s,
          choose this page’s below, and restart the server with the new <code>--public-url</code>.
        </p>
      )}
      <ReachWarning reach={reach} />
      <Copyable label={label} text={link} rows={3} />
      {addresses.length > 1 && (
        <SelectField
          label={
            isElsewhere ? 'The address that players open' : 'This computer’s address on the players’ network'
          }
          options={addresses.map((id) => ({ id, name: new URL(id).origin }))}
          value={address}
          onChange={setChosen}
        />
      )}
      {reach !== 'this computer' && !linkAt && <QrCode text={link} label={`${label}, as a QR code`} />}
    </>
  );
}

function ReachWarning({ reach }: { reach: Reach }) {
  if (reach === 'anyone') return null;
  return (
    <p class="advice" role="note">
      <strong>This link works only on {reach}.</strong>{' '}
      {reach === 'this computer' && (
        <>
          To let phones in, start the server with <code>--lan</code>.{' '}
        </>
      )}
      For players elsewhere, give <code>--public-url</code> an address that they can open: see “Playing over
      the internet” in the manual.
    </p>
  );
}

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** The code is dark on light in either theme, since some cameras read nothing else. */
function QrCode({ text, label }: { text: string; label: string }) {
  const code = useMemo(() => generate(text), [text]);
  const side = code.size + 2 * QUIET_ZONE;
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label={label}
      viewBox={[-QUIET_ZONE, -QUIET_ZONE, side, side].join(' ')}
    >
      <path d={toSvgPath(code)} />
    </svg>
  );
}
