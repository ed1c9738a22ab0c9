import { trump } from '@ledger/trump';
import { RulesTable } from '@ledger/testing';

export const ALL_FEATS = [
  'basic-tricks',
  'advanced-tricks',
  'expert-tricks',
  'sensing',
  'basic-artist',
  'memory',
  'advanced-artist',
];

const PLAYED_BY = { corwin: 'ana', eric: 'ben', fiona: 'cy', brand: 'gm' };
const FAMILY = Object.keys(PLAYED_BY);

export const playerOf = (character: string) => PLAYED_BY[character] ?? 'gm';

/**
 * The commands that seat Corwin (ana), Eric (ben), Fiona (cy) and the NPC Brand. Each has 100 hit points, no bonuses,
 * every feat, and a Trump of each other, such as `corwin-eric`. `changes` alters that, by character.
 */
export function seatingOf(changes: object = {}): [string, object][] {
  return [
    ...FAMILY.map((id): [string, object] => [
      'character.create',
      {
        name: id[0].toUpperCase() + id.slice(1),
        ...(id === 'brand' ? { kind: 'npc' } : { player: PLAYED_BY[id] }),
        hitPoints: 100,
        ...changes[id]?.character,
      },
    ]),
    ...FAMILY.flatMap((character): [string, object][] => {
      const { feats = ALL_FEATS, character: numbers, ...sheet } = changes[character] ?? {};
      return [
        ['trump.set-sheet', { character, capable: true, ...sheet }],
        ...feats.map((feat) => ['trump.take-feat', { character, feat }]),
        ...FAMILY.filter((subject) => subject !== character).map((subject) => [
          'trump.grant-card',
          { id: `${character}-${subject}`, holder: character, subject },
        ]),
      ];
    }),
  ];
}

/** That family at a table in memory, where anyone may enter dice. */
export class Amber extends RulesTable {
  constructor(changes: object = {}, houseRules: object = {}, seed = 0, rules?: number) {
    super([trump], { settings: { tableDice: 'all', trump: houseRules }, seed, rules });
    for (const [command, input] of seatingOf(changes)) this.send('gm', command, input);
  }

  /** Sends a Trump command for a character, as their player. */
  act(character: string, command: string, input: object = {}) {
    return this.send(playerOf(character), `trump.${command}`, { character, ...input });
  }

  refused(character: string, command: string, input: object = {}) {
    return this.refusal(playerOf(character), `trump.${command}`, { character, ...input });
  }

  rule(command: string, input: object = {}) {
    return this.send('gm', `trump.${command}`, input);
  }

  /** Starts the table's fight, with the turns in the order given. */
  startFight(characters = FAMILY) {
    const initiative = Object.fromEntries(characters.map((id, place) => [id, 20 - place]));
    return this.send('gm', 'encounter.start', { characters, initiative });
  }

  nextRound() {
    return this.send('gm', 'encounter.next-round');
  }

  /** Opens the contact `link` by a call that is answered. */
  link(caller = 'corwin', subject = 'eric', level = 'surface') {
    this.act(caller, 'call', { id: 'link', card: `${caller}-${subject}` });
    this.act(subject, 'answer', { contact: 'link' });
    if (level !== 'surface') this.rule('amend-contact', { contact: 'link', level });
    return this;
  }

  /** Settles an attack in one entry, with the two d20s given. */
  fight(character: string, command: string, [attack, defense]: number[], input: object = {}) {
    return this.rule(command, {
      character,
      ...(command !== 'force-contact' && command !== 'jam' && { contact: 'link' }),
      defense: {},
      ...input,
      rolled: { attack: [attack], ...(defense && { defense: [defense] }), ...input['rolled'] },
    });
  }

  /** As the table's, but it takes an alias too. */
  override item(by: string, path: string, name: string) {
    return super.item(by, path, this.aliased(name, path));
  }

  /** The id of the newest thing with this alias. */
  aliased(name = 'link', path = 'trump/contacts') {
    return this.view('gm', path).find(({ alias }) => alias === name)?.id ?? name;
  }

  contact(id = 'link', by = 'gm') {
    return this.item(by, 'trump/contacts', id);
  }

  sheet(character: string, by = 'gm') {
    return this.item(by, 'characters', character).trump;
  }

  hitPoints(character: string) {
    return this.item('gm', 'characters', character).hitPoints.current;
  }
}

export const dataOf = (events, type: string) => events.find((event) => event.type === `trump.${type}`)?.data;

export const rollOf = (events, purpose: string) => events.find(({ data }) => data.purpose === purpose)?.data;

/** A roll's modifiers, by reason. */
export const modifiersOf = (events, purpose: string) =>
  Object.fromEntries(rollOf(events, purpose).modifiers.map(({ reason, value }) => [reason, value]));

export const won = (events) => dataOf(events, 'contest-resolved').success;

/** Plays one campaign for each variant. The outsider gets the same from all, and the GM does not. */
export function expectAlike(outsider: string, variants, play: (variant) => Amber) {
  const [one, ...others] = variants.map(play);
  for (const other of others) {
    expect(other.everything(outsider)).toEqual(one.everything(outsider));
    expect(other.everything('gm')).not.toEqual(one.everything('gm'));
  }
}
