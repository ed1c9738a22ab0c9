/** Who can open an address. */
export type Reach = 'this computer' | 'this network' | 'anyone';

// These match a host as `URL` gives it: in lower case, and with an IP address in its one usual form.
const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;
/** Private and link-local addresses, and those that VPNs share out. */
const PRIVATE_IPV4 =
  /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(f[cd]\w\w|fe[89ab]\w):/;
const LOCAL_NAME = /^[^.:]+$|\.(local|lan|home|internal|home\.arpa)$/;

export function reachOf(address: string): Reach {
  const host = new URL(address).hostname.replace(/\.$/, '');
  if (THIS_COMPUTER.test(host)) return 'this computer';
  return [PRIVATE_IPV4, PRIVATE_IPV6, LOCAL_NAME].some((kind) => kind.test(host)) ? 'this network' : 'anyone';
}

/**
 * The addresses that a link may carry, the best first: the public one, or else the page's own. Where only this computer
 * can open that, the server's addresses on its networks take its place. If the page is at another public address, the
 * server's may be an earlier tunnel's, so both are given.
 */
export function addressesForLinks(
  page: string,
  server: { readonly public: string | null; readonly lan: readonly string[] },
): string[] {
  const asFolder = (address: string) => `${address}/`;
  const own = server.public === null ? [page] : [asFolder(server.public), page];
  const reachable = own.find((address) => reachOf(address) !== 'this computer');
  if (reachable !== undefined)
    return reachable !== page && reachOf(page) === 'anyone' ? [reachable, page] : [reachable];
  return server.lan.length > 0 ? server.lan.map(asFolder) : own.slice(0, 1);
}
