import { addressesForLinks, reachOf } from './link-reach.js';

const HOSTS = {
  'this computer':
    'localhost LOCALHOST. amber.localhost 127.0.0.1 127.1 127.8.9.10 0.0.0.0 [::1] [::] [::ffff:127.0.0.1]',
  'this network':
    '192.168.1.20 10.0.0.5 172.16.0.1 172.31.9.9 169.254.3.4 100.64.0.1 [fd00::1] [fe80::1] den den.local',
  anyone:
    'table.example localhost.example 127.example 10.1.2.example 172.32.0.1 100.128.0.1 203.0.113.9 [2001:db8::1]',
};

it.each(Object.entries(HOSTS).flatMap(([reach, hosts]) => hosts.split(' ').map((host) => [host, reach])))(
  '%s can be opened by %s',
  (host, reach) => expect(reachOf(`http://${host}:3000/`)).toBe(reach),
);

const [HERE, LAN, PUBLIC] = ['http://127.0.0.1:3000', 'http://10.0.0.5:3000', 'https://table.example/amber'];

it.each([
  [HERE, null, [], HERE],
  [HERE, null, [LAN], LAN],
  [HERE, PUBLIC, [LAN], PUBLIC],
  [LAN, PUBLIC, [LAN], PUBLIC],
  [PUBLIC, null, [LAN], PUBLIC],
  [HERE, 'http://localhost:8080', [], 'http://localhost:8080'],
  [HERE, 'http://localhost:8080', [LAN], LAN],
  [PUBLIC, 'http://localhost:8080', [], PUBLIC],
])(
  'a page at %s, with the public address %s and the networks %j, links to %s',
  (page, given, lan, linked) => {
    expect(addressesForLinks(`${page}/`, { public: given, lan })).toEqual([`${linked}/`]);
  },
);

it("offers the page's own address too, if the server names another public one", () => {
  const page = 'https://tonight.trycloudflare.com/';
  expect(addressesForLinks(page, { public: PUBLIC, lan: [] })).toEqual([`${PUBLIC}/`, page]);
  expect(addressesForLinks(`${PUBLIC}/`, { public: PUBLIC, lan: [] })).toEqual([`${PUBLIC}/`]);
});
