import { networkInterfaces } from 'node:os';

/** Home routers hand out the first of these, and Docker and VPNs mostly use the later ones. */
const LIKELIEST_FIRST = [/^192\.168\./, /^10\./, /./];
const UNCONFIGURED = /^169\.254\./;

const rank = (address: string) => LIKELIEST_FIRST.findIndex((range) => range.test(address));

/** Where other devices on this computer's networks can reach a port, the likeliest first. */
export function lanUrls(port: number, interfaces = networkInterfaces()): string[] {
  return Object.values(interfaces)
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !UNCONFIGURED.test(address))
    .sort((one, other) => rank(one.address) - rank(other.address))
    .map(({ address }) => `http://${address}:${port}`);
}
