import ipaddr from 'ipaddr.js';

/** The only IPv6 block with public addresses. Outside it are old ways to wrap an IPv4 address, such as `::10.0.0.1`. */
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');

/**
 * Gives the test of whether a webhook may be sent to an address. A GM is not the operator, so it must be a public one,
 * or in a range that the operator has listed: `10.0.0.0/8`, or one address alone.
 */
export function addressGuard(allowed: readonly string[]): (address: string) => boolean {
  const ranges = allowed.map((range) =>
    ipaddr.parseCIDR(range.includes('/') ? range : `${range}/${range.includes(':') ? 128 : 32}`),
  );
  return (text) => {
    if (!ipaddr.isValid(text)) return false;
    // `::ffff:127.0.0.1` is judged as 127.0.0.1, which is where it leads.
    const address = ipaddr.process(text);
    if (ranges.some((range) => range[0].kind() === address.kind() && address.match(range))) return true;
    return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
  };
}
