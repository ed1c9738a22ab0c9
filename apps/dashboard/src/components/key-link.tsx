import { generate } from 'lean-qr';
import { toSvgPath } from 'lean-qr/extras/svg';
import { useMemo, useState } from 'preact/hooks';
import { linkFor, newClient, useRead } from '../ledger/index.js';
import { Copyable } from './copyable.js';
import { SelectField } from './inputs.js';

const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * A member's link, to copy or to scan. If the page was opened at `localhost`, no other device can reach its address, so
 * it asks the server for its address on the local network.
 */
export function KeyLink({ label, memberKey }: { label: string; memberKey: string }) {
  const isLocal = ONLY_HERE.test(location.hostname);
  const { value: lan, error } = useRead(
    async () => (isLocal ? newClient(memberKey).lanAddresses() : []),
    [memberKey],
  );
  const [chosen, setChosen] = useState<string>();
  // The link is shown only once, so it appears at once, without waiting for the server's addresses.
  const address = chosen ?? lan?.[0];
  const link = linkFor(memberKey, address && `${address}/`);
  const isSettled = lan !== undefined || error !== undefined;
  return (
    <>
      <Copyable label={label} text={link} rows={3} />
      {lan && lan.length > 1 && (
        <SelectField
          label="This computer’s address on the players’ network"
          options={lan.map((id) => ({ id, name: id }))}
          value={address}
          onChange={setChosen}
        />
      )}
      {isLocal && address === undefined ? (
        isSettled && (
          <p class="advice">
            This link works only on this computer. To let phones in, start the server with <code>--lan</code>.
            Links then come with a QR code.
          </p>
        )
      ) : (
        <QrCode text={link} label={`${label}, as a QR code`} />
      )}
    </>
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
