import { generate } from 'lean-qr';
import { toSvgPath } from 'lean-qr/extras/svg';
import { useMemo, useState } from 'preact/hooks';
import { linkFor, newClient, useRead } from '../ledger/index.js';
import { Copyable } from './copyable.js';
import { SelectField } from './inputs.js';

const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * A member's link, to copy or to scan. A page that was opened on the server's own computer has an address that no
 * other device can reach, so it asks the server for one that they can.
 */
export function KeyLink({ label, memberKey }: { label: string; memberKey: string }) {
  const isLocal = ONLY_HERE.test(location.hostname);
  const { value: lan, error } = useRead(
    async () => (isLocal ? newClient(memberKey).lanAddresses() : []),
    [memberKey],
  );
  const [chosen, setChosen] = useState<string>();
  // The link is shown only this once, so it does not wait for that answer.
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

/** Dark on light in either theme, since some cameras read nothing else. */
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
