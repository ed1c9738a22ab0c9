// Random play with every way to fall. What may happen is worked out here from the events and the GM's views, by the
// manual's table of hit points, and with none of Trump's own code.
import { readInput, Refusal } from '@ledger/rulebook';
import { trump } from '@ledger/trump';
import { type Chance, type Move, seededChance } from '@test/moves/moves';
import { trumpMoves } from '@test/moves/trump';
import { RulesTable } from '@ledger/testing';
import { sweep } from '@test/sweeps';

const FAMILY = ['bleys', 'deirdre', 'gerard', 'dworkin'];
const STEPS = 1500;

/** Follows hit points, conditions, retirements and the floor through the events. */
class Vitals {
  floor: number | null = null;
  private readonly sheets = Object.fromEntries(
    FAMILY.map((id) => [id, { left: 60, conditions: new Set<string>(), retired: false }]),
  );

  follow({ type, data }) {
    if (type === 'campaign.configured') this.floor = data.settings.hitPointFloor;
    const sheet = this.sheets[data.character];
    if (type === 'hit-points.lost' || type === 'hit-points.spent') sheet.left -= data.amount;
    if (type === 'hit-points.healed') sheet.left += data.amount;
    if (type === 'character.amended') sheet.left += data.changes.current ?? 0;
    if (type === 'condition.added') sheet.conditions.add(data.condition);
    if (type === 'condition.removed') sheet.conditions.delete(data.condition);
    if (type === 'character.retired') sheet.retired = data.retired;
  }

  isDead(id: string): boolean {
    return this.sheets[id].left <= -10 || this.sheets[id].conditions.has('dead');
  }

  isOut(id: string): boolean {
    const { left, conditions, retired } = this.sheets[id];
    return retired || conditions.size > 0 || left < 0 || left === this.floor;
  }

  bringRound(character: string): Move {
    const { conditions, retired } = this.sheets[character];
    const [condition] = conditions;
    if (retired) return gm('character.retire', { character, retired: false });
    if (condition) return gm('character.remove-condition', { character, condition });
    return gm('character.amend', { character, currentHitPoints: 25 });
  }
}

const gm = (command: string, input: object): Move => ({ by: 'gm', command, input });

function mishap(character: string, chance: Chance): Move {
  return chance.pick([
    gm('character.damage', { character, amount: chance.pick([3, 25, 28, 70]) }),
    gm('character.damage', { characters: FAMILY, amount: 12 }),
    gm('character.spend-hit-points', { character, amount: chance.pick([22, 27]) }),
    gm('character.amend', { character, currentHitPoints: chance.pick([-12, -3, 0, 2]) }),
    gm('character.add-condition', { character, condition: chance.pick(['dead', 'dying', 'unconscious']) }),
    gm('character.retire', { character }),
  ]);
}

/** Who must be conscious for an event to happen. */
function listDoers({ type, data }, command: string): string[] {
  switch (type) {
    case 'trump.action-taken':
    case 'trump.painted':
    case 'trump.repair-tried':
    case 'trump.concentration-checked':
    case 'trump.eavesdropper-noticed':
    case 'trump.check-taken':
    case 'trump.aid-given':
      return [data.character];
    case 'trump.defense-chosen':
      return data.willing ? [] : [data.character];
    case 'trump.contest-resolved':
      return [
        data.attacker,
        ...(data.success || data.to === 'total' || data.action === 'force-contact' ? [] : [data.defender]),
      ];
    case 'trump.breach-resolved':
      return data.success ? [data.character] : [];
    case 'trump.eavesdropped':
      return data.success ? [data.character, data.subject] : [];
    case 'trump.call-placed':
    case 'trump.contact-opened':
      return [data.caller];
    case 'trump.domination-began':
      return [data.dominator];
    case 'dice.rolled':
      // A barrier defends with the Will of its creator, who takes no part.
      if (command === 'trump.breach' && data.purpose === 'defense') return [];
      return /^(attack|defense(-\d)?|sense-motive|spot|check|concentration.*)$/.test(data.purpose)
        ? [data.character]
        : [];
    default:
      return [];
  }
}

/** What is kept up now, each with who keeps it up. */
function listUpkeep(table: RulesTable, vitals: Vitals): [string, string][] {
  const { rulebook, state } = table;
  const context = rulebook.viewContext(state, { id: 'gm', role: 'gm' }, () => true);
  const current = (path: string) => {
    const view = rulebook.views.get(`trump/${path}`);
    return view.current(state).map((item) => view.show(item, context));
  };
  const inContact = ({ level, caller, subject, heldBy, maintainedBy, keeper, dominator, gate }) => {
    const sides = level === 'ringing' ? [caller] : [caller, subject];
    const needed = sides.filter((side) => level !== 'total' || gate || vitals.isDead(side));
    return [...needed, ...heldBy, ...maintainedBy, keeper, dominator].map((one) => [`${level} contact`, one]);
  };
  return [
    ...current('contacts').flatMap((contact) => (contact.lost ? [] : inContact(contact))),
    ...current('contests').map(({ attacker }) => ['contest', attacker]),
    ...current('barriers').flatMap(({ jammer, helpers }) => [
      ['jam', jammer],
      ...helpers.map(({ character }) => ['aid', character]),
    ]),
  ].filter(([, keeper]) => keeper !== null);
}

/** Decides a move without the table's own checks of the state, which would take most of the time. A refusal gives no events. */
function send(table: RulesTable, { by, command: name, input }: Move, seq: number, chance: Chance) {
  const command = table.rulebook.commands.get(name);
  const makeSeed = () => String(chance.int(0, 1e9)).padStart(64, '0');
  const situation = { state: table.state, sender: { id: by, role: by === 'gm' ? 'gm' : 'player' }, seq };
  try {
    const clean = readInput(command.input, JSON.parse(JSON.stringify(input)));
    const { events, state } = table.rulebook.decide(command, clean, {
      ...situation,
      seeds: { open: makeSeed(), hidden: makeSeed() },
    });
    table.state = state;
    return events;
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function play(seed: number, floors: (number | null)[], rules?: number) {
  const [table, vitals, chance] = [
    new RulesTable([trump], { seed, rules }),
    new Vitals(),
    seededChance(seed),
  ];
  for (const { by, command, input } of trumpMoves.setup) table.send(by, command, input);
  const [faults, interrupted] = [[], new Set<string>()];
  let seq = table.history.length + 1;
  let upkeep: [string, string][] = [];

  function choose(step: number): Move {
    if (step % 40 === 0)
      return gm('campaign.configure', { settings: { hitPointFloor: chance.pick(floors) } });
    const out = FAMILY.filter((id) => vitals.isOut(id));
    if (chance.odds(0.1 * out.length)) return vitals.bringRound(chance.pick(out));
    // The rarer a thing is, the likelier that its keeper comes to harm.
    const [what, keeper = chance.pick(FAMILY)] = chance.pick(upkeep) ?? [];
    if (chance.odds(what === undefined || interrupted.has(what) ? 0.08 : 0.5)) return mishap(keeper, chance);
    const move = trumpMoves.next(table.state, chance);
    return move.command === 'character.heal' && chance.odds(0.8) ? choose(step) : move;
  }

  for (let step = 0; step < STEPS; step++) {
    const move = choose(step);
    const events = send(table, move, seq, chance);
    seq += events.length;
    for (const event of events) {
      for (const doer of listDoers(event, move.command))
        if (vitals.isOut(doer)) faults.push(`${step}: ${doer} in ${event.type}`);
      vitals.follow(event);
    }
    for (const [what, keeper] of upkeep) if (vitals.isOut(keeper)) interrupted.add(what);
    upkeep = listUpkeep(table, vitals);
    for (const [what, keeper] of upkeep)
      if (vitals.isOut(keeper)) faults.push(`${step}: ${keeper} keeps up ${what}`);
  }
  return { faults, interrupted };
}

it.each([
  ['no floor', 1, [null]],
  ['a floor of 0', 2, [0]],
  ['a floor that changes', 3, [null, 0, -5]],
])('with %s, nobody dead or unconscious acts, resists or keeps anything up', (_, seed, floors) => {
  const { faults, interrupted } = play(seed, floors);
  expect(faults).toEqual([]);
  expect([...interrupted]).toEqual(
    expect.arrayContaining(['contest', 'jam', 'ringing contact', 'surface contact']),
  );
});

it('finds those who did under rules version 2', () => {
  const found = play(1, [null], 2).faults.join();
  for (const fault of ['keeps up contest', 'in trump.defense-chosen', 'in trump.action-taken'])
    expect(found).toContain(fault);
});

sweep('holds for many more seeds', () => {
  for (let seed = 4; seed < 19; seed++) expect([seed, play(seed, [null, 0, -5]).faults]).toEqual([seed, []]);
});
