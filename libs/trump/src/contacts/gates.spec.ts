import { Amber, dataOf } from '@test/amber';

const contact = 'link';

function withGate() {
  const amber = new Amber().link();
  amber.act('corwin', 'open-gate', { contact, rolled: { check: [20] } });
  return amber;
}

const arrival = (amber: Amber, character: string, input = {}) =>
  dataOf(amber.act(character, 'step-through', { contact, ...input }), 'passed-through').subject;

it('lets its two sides and anyone whom the GM sends step through a gate, which stays open', () => {
  const amber = withGate();
  expect([
    arrival(amber, 'brand'),
    arrival(amber, 'brand', { to: 'corwin' }),
    arrival(amber, 'eric'),
  ]).toEqual(['eric', 'corwin', 'corwin']);
  expect(amber.contact()).toMatchObject({ level: 'surface', gate: true });
});

it("lets the GM send a player's character who was never shown it, even one who must be carried", () => {
  const amber = withGate();
  const send = () => dataOf(amber.rule('step-through', { character: 'fiona', contact }), 'passed-through');
  expect(send()).toMatchObject({ traveller: 'fiona', subject: 'eric' });
  amber.act('corwin', 'show-gate', { contact, guest: 'fiona' });
  amber.send('gm', 'character.damage', { character: 'fiona', amount: 105 });
  expect(amber.refused('fiona', 'step-through', { contact }).code).toBe('unconscious');
  expect(send()).toMatchObject({ traveller: 'fiona', subject: 'eric' });
});

it('tells a third player nothing of a gate, even if they guess its id', () => {
  const [open, none] = [withGate(), new Amber()];
  expect(open.refused('fiona', 'step-through', { contact })).toEqual(
    none.refused('fiona', 'step-through', { contact }),
  );
  expect(open.sheet('fiona', 'cy').gates).toEqual([]);
});

it('lists a gate for the one who is shown it, who can walk through and back', () => {
  const amber = withGate();
  amber.act('eric', 'show-gate', { contact, guest: 'fiona' });
  expect(amber.feed('cy').at(-1).text).toBe('Eric shows Fiona a Trump gate to Corwin');
  expect([amber.feed('eye').at(-1), amber.sheet('fiona', 'eye').gates]).toEqual(['sealed', undefined]);
  expect(amber.sheet('fiona', 'cy').gates).toEqual([{ contact: amber.aliased(), to: 'corwin' }]);
  expect([arrival(amber, 'fiona'), arrival(amber, 'fiona')]).toEqual(['corwin', 'eric']);
});

it('must be shown again once it has closed', () => {
  const amber = withGate();
  amber.act('corwin', 'show-gate', { contact, guest: 'fiona' });
  amber.act('eric', 'close-gate', { contact });
  expect(amber.sheet('fiona', 'cy').gates).toEqual([]);
  expect(amber.refused('corwin', 'show-gate', { contact, guest: 'fiona' }).code).toBe('no-gate');
  amber.act('corwin', 'open-gate', { contact, rolled: { check: [20] } });
  expect(amber.refused('fiona', 'step-through', { contact }).code).toBe('no-contact');
});
