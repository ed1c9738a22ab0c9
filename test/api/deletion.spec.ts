import { LedgerClient } from '@ledger/client';
import { ADMIN_KEY, withSharedServer } from '@test/server';

const held = withSharedServer();

const codeOf = async (caller, method, path, body?) => {
  const { status, body: problem } = await caller.request(method, path, body);
  return `${status} ${problem.code}`;
};

it('deletes only for the admin, and only with the id repeated', async () => {
  const { id, admin, gm } = await held.server.table();
  const other = await held.server.table();
  expect(await codeOf(gm, 'DELETE', `?confirm=${id}`)).toBe('403 admin-only');
  for (const query of ['', '?confirm=', '?confirm=true', `?confirm=${other.id}`])
    expect(await codeOf(admin, 'DELETE', query)).toBe('400 invalid-input');
  expect(await codeOf(admin.in('nowhere'), 'DELETE', '?confirm=nowhere')).toBe('404 unknown-campaign');
  expect([(await gm.get('')).id, (await other.gm.get('')).id]).toEqual([id, other.id]);

  const shouted = id.toUpperCase();
  expect((await admin.in(shouted).request('DELETE', `?confirm=${shouted}`)).status).toBe(204);
  expect(await codeOf(gm, 'GET', '')).toBe('401 unknown-key');
  expect(await codeOf(admin, 'GET', '')).toBe('404 unknown-campaign');
  expect(await codeOf(admin, 'DELETE', `?confirm=${id}`)).toBe('404 unknown-campaign');
});

it('never gives the id again, to a new campaign, a fork or an import', async () => {
  const { id, admin } = await held.server.table({ name: 'Once Only' });
  const other = await held.server.table();
  const backup = await admin.get('/export');
  await new LedgerClient({ url: held.server.url, key: ADMIN_KEY }).deleteCampaign(id, { confirm: id });

  expect(await codeOf(admin, 'POST', '/v1/campaigns', { id, name: 'Again' })).toBe('409 id-taken');
  expect(await codeOf(other.gm, 'POST', '/forks', { id })).toBe('409 id-taken');
  expect(await codeOf(admin, 'POST', `/v1/imports?id=${id}`, backup)).toBe('409 id-taken');
  expect((await admin.ok('POST', '/v1/campaigns', { name: 'Once Only' })).id).toMatch(/^once-only-\d+$/);
  expect((await admin.ok('POST', '/v1/imports', backup)).id).toMatch(/^once-only-\d+$/);
});

it("lists each campaign's size, last play and origin, and reads on from one that has been deleted", async () => {
  const { id, admin, gm } = await held.server.table();
  const roll = await gm.send('dice.roll', { formula: '1d6' });
  const fork = await gm.ok('POST', '/forks', {});
  const copy = await admin.ok('POST', '/v1/imports', await admin.get('/export'));
  // The creation is two events, and four members and the roll are one each.
  expect((await admin.all('/v1/campaigns')).slice(-3)).toMatchObject([
    {
      id,
      name: 'Test',
      archived: false,
      size: 7,
      lastPlayed: roll.at,
      origin: { kind: 'created', from: null },
    },
    { id: fork.id, name: 'Test (fork)', size: 8, origin: { kind: 'forked', from: id } },
    { id: copy.id, size: 8, origin: { kind: 'imported', from: id } },
  ]);
  // Even at a position from before the fork.
  expect((await held.server.caller(fork.key).get('?at=2')).origin).toEqual({ kind: 'forked', from: id });

  await admin.ok('DELETE', `?confirm=${id}&forks=keep`);
  expect(await admin.get(`/v1/campaigns?after=${id}`)).toMatchObject({
    items: [{ id: fork.id }, { id: copy.id }],
  });
  expect(await codeOf(admin, 'GET', '/v1/campaigns?after=nowhere')).toBe('400 invalid-input');
});

describe('a campaign with forks', () => {
  const client = () => new LedgerClient({ url: held.server.url, key: ADMIN_KEY });
  const forkOf = async (gm, request = {}) => held.server.caller((await gm.ok('POST', '/forks', request)).key);
  const importOf = async (gm) => {
    const { admin } = held.server;
    return held.server.caller(
      (await admin.ok('POST', '/v1/imports', await admin.in(gm.campaign).get('/export'))).key,
    );
  };
  const idsOf = (...callers) => callers.map(({ campaign }) => campaign);
  const forksOf = async ({ campaign }) =>
    (await client().listCampaigns({ forksOf: campaign })).map(({ id }) => id);
  const deleteOnly = ({ campaign }) =>
    client().deleteCampaign(campaign, { confirm: campaign, forks: 'keep' });
  const statusesOf = (...callers) =>
    Promise.all(callers.map(async (one) => (await one.request('GET', '')).status));

  it('is not deleted until the request says what becomes of them', async () => {
    const { id, admin, gm } = await held.server.table();
    const fork = await forkOf(gm);
    const second = await forkOf(fork);
    expect((await admin.request('DELETE', `?confirm=${id}`)).body).toMatchObject({
      status: 409,
      code: 'has-forks',
      detail: expect.stringContaining(`${fork.campaign} and ${second.campaign}`),
    });
    for (const query of ['forks=yes', 'forks=delete&except=mistyped', `forks=keep&except=${fork.campaign}`])
      expect(await codeOf(admin, 'DELETE', `?confirm=${id}&${query}`)).toBe('400 invalid-input');
    expect(await statusesOf(gm, fork, second)).toEqual([200, 200, 200]);
  });

  it('takes them with it in one request, but for those that are to be kept, and no import', async () => {
    const { id, gm } = await held.server.table();
    const [fork, played, copy] = [await forkOf(gm), await forkOf(gm), await importOf(gm)];
    const [second, ofCopy] = [await forkOf(played), await forkOf(copy, { at: 2 })];
    await client().deleteCampaign(id, { confirm: id, forks: 'delete', except: [played.campaign] });
    expect(await statusesOf(gm, fork, second)).toEqual([401, 401, 401]);
    expect(await statusesOf(played, copy, ofCopy)).toEqual([200, 200, 200]);
  });

  it('lists them for the admin alone, a page at a time', async () => {
    const { id, admin, gm } = await held.server.table();
    const [first, second] = idsOf(await forkOf(gm), await forkOf(gm));
    const path = `/v1/campaigns?forksOf=${id}`;
    expect(await admin.get(`${path}&limit=1`)).toMatchObject({ items: [{ id: first }], next: first });
    expect(await admin.get(`${path}&after=${first}`)).toMatchObject({ items: [{ id: second }], next: null });
    expect(await codeOf(gm, 'GET', path)).toBe('403 admin-only');
    expect(await codeOf(gm, 'GET', '/v1/campaigns?forksOf=nowhere')).toBe('403 admin-only');
    expect(await codeOf(admin, 'GET', '/v1/campaigns?forksOf=nowhere')).toBe('404 unknown-campaign');
  });

  it('finds them through one that is deleted, and takes no sibling or stranger for one', async () => {
    const [{ gm }, stranger] = [await held.server.table(), await held.server.table()];
    const [fork, sibling] = [await forkOf(gm), await forkOf(gm)];
    const between = await forkOf(fork);
    // The early one holds nothing but the start of the first campaign.
    const [late, early] = [await forkOf(between), await forkOf(between, { at: 2 })];
    const ofLate = await forkOf(late);
    await forkOf(stranger.gm);
    for (const deleted of [between, stranger.gm]) await deleteOnly(deleted);
    expect(await forksOf(gm)).toEqual(idsOf(fork, sibling, late, early, ofLate));
    expect(await forksOf(fork)).toEqual(idsOf(late, early, ofLate));
    expect(await forksOf(sibling)).toEqual([]);

    await deleteOnly(gm);
    expect(await forksOf(fork)).toEqual(idsOf(late, early, ofLate));
  });

  it("takes no fork of a deleted import for another import's, nor for the source's", async () => {
    const { gm } = await held.server.table();
    const [monday, friday] = [await importOf(gm), await importOf(gm)];
    await forkOf(friday);
    await forkOf(friday, { at: 3 });
    await deleteOnly(friday);
    expect(await forksOf(gm)).toEqual([]);
    await deleteOnly(gm);
    expect(await forksOf(monday)).toEqual([]);
  });

  it("tells an import's forks from its source's, through deleted ones too", async () => {
    const { gm } = await held.server.table();
    const copy = await importOf(gm);
    const [ofSource, between] = [await forkOf(gm), await forkOf(copy)];
    const late = await forkOf(between);
    await deleteOnly(between);
    expect([await forksOf(gm), await forksOf(copy)]).toEqual([idsOf(ofSource), idsOf(late)]);

    await deleteOnly(gm);
    const another = await forkOf(copy);
    const early = await forkOf(another, { at: 2 });
    await deleteOnly(another);
    expect(await forksOf(copy)).toEqual(idsOf(late, early));
  });
});
