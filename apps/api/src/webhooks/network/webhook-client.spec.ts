import dns from 'node:dns';
import { inTurn, withReceiver } from '@test/receiver';
import { WebhookClient } from './webhook-client.js';

const listening = withReceiver();
const client = new WebhookClient({ webhooksAllow: ['127.0.0.1'], webhooksTimeout: 30 } as never);
const post = (url: string) =>
  client.post({ url: new URL(url), headers: {}, body: '{}' }, new AbortController().signal);

afterEach(() => jest.restoreAllMocks());
afterAll(() => client.onApplicationShutdown());

it('connects to the address that it checked, and never looks the name up a second time', async () => {
  // Doubles stand in for both look-ups, so that none is made.
  jest.spyOn(client, 'resolveIfAllowed').mockResolvedValue(['127.0.0.1']);
  jest.spyOn(dns, 'lookup').mockImplementation(() => {
    throw new Error('The name was looked up again.');
  });
  const inbox = listening.receiver.inbox();
  expect(await post(inbox.url.replace('127.0.0.1', 'localhost'))).toMatchObject({ status: 204 });
  expect(inbox.requests[0].headers.host).toMatch(/^localhost:/);
});

it('says why there was no answer without quoting the URL', async () => {
  const { url } = listening.receiver.inbox(inTurn('cut'));
  expect(await post(url)).toEqual({ status: null, detail: 'The connection failed (ECONNRESET).' });
});

it('reads only the start of a long answer', async () => {
  const { url } = listening.receiver.inbox(inTurn({ status: 200, body: ['x'.repeat(5_000_000)] }));
  const answer = await post(url);
  expect([answer.status, answer['body'].length < 100_000]).toEqual([200, true]);
});
