import { lanUrls } from './lan.js';

const v4 = (address, internal = false) => ({ address, family: 'IPv4', internal });

it("puts the home network before Docker's, and leaves out what no phone can reach", () => {
  const interfaces = {
    lo: [v4('127.0.0.1', true)],
    docker0: [v4('172.17.0.1')],
    eth0: [v4('169.254.3.4')],
    tun0: [v4('10.8.0.2')],
    wlan0: [{ address: 'fe80::1', family: 'IPv6', internal: false }, v4('192.168.1.20')],
  };
  expect(lanUrls(3000, interfaces as never)).toEqual([
    'http://192.168.1.20:3000',
    'http://10.8.0.2:3000',
    'http://172.17.0.1:3000',
  ]);
});
