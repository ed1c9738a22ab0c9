import { donnerjack } from '@ledger/donnerjack';
import { RulesTable } from '@ledger/testing';

export const haque = (attribute: string, more = {}) => ({ action: 'haque', attribute, ...more });
export const attack = (attribute: string, target: string, more = {}) => ({
  action: 'attack',
  attribute,
  target,
  ...more,
});
export const defend = (attribute: string, more = {}) => ({ action: 'defend', attribute, ...more });
export const disrupt = (attribute: string, target: string, more = {}) => ({
  action: 'disrupt',
  attribute,
  target,
  ...more,
});
export const run = (algorithm: string, more = {}) => ({ action: 'algorithm', algorithm, ...more });

export const typesOf = (events) => events.map(({ type }) => type.replace('donnerjack.', ''));
export const dataOf = (events, type: string) =>
  events.filter((event) => event.type === `donnerjack.${type}`).map(({ data }) => data);

/**
 * Three gods, as commands for the GM to send. Their ranks:
 *
 * |               | Anima | Genius | Proge | Will |
 * | seaga (ana)   | 1     | 3      | 1     | 2    |
 * | skyga (ben)   | 2     | 1      | 3     | 2    |
 * | earthma (NPC) | 2     | 2      | 2     | 1    |
 */
export const PANTHEON: [string, object][] = [
  ['character.create', { name: 'Seaga', player: 'ana' }],
  ['character.create', { name: 'Skyga', player: 'ben' }],
  ['character.create', { name: 'Earthma', kind: 'npc' }],
  [
    'donnerjack.set-sheet',
    { character: 'seaga', attributes: { anima: 30, genius: 10, proge: 40, will: 20 }, hoard: 30 },
  ],
  [
    'donnerjack.set-sheet',
    {
      character: 'skyga',
      attributes: { anima: 15, genius: 45, proge: 5, will: 20 },
      hoard: 30,
      patron: 'earthma',
    },
  ],
  [
    'donnerjack.set-sheet',
    { character: 'earthma', attributes: { anima: 15, genius: 25, proge: 25, will: 50 }, hoard: 30 },
  ],
  ['donnerjack.grant-persona', { character: 'skyga', name: 'Weather' }],
  ['donnerjack.grant-persona', { character: 'skyga', name: 'Stars' }],
  ['donnerjack.grant-persona', { character: 'seaga', name: 'Tides' }],
];

/** The pantheon at a rules table. Commands and views are named without their prefix. */
export class GodsTable extends RulesTable {
  constructor(houseRules: object = {}, rules?: number) {
    super([donnerjack], { settings: { donnerjack: houseRules }, rules });
    for (const [command, input] of PANTHEON) this.send('gm', command, input);
  }

  play(by: string, command: string, input: object = {}) {
    return this.send(by, `donnerjack.${command}`, input);
  }

  gm(command: string, input: object = {}) {
    return this.play('gm', command, input);
  }

  refused(by: string, command: string, input: object = {}) {
    return this.refusal(by, `donnerjack.${command}`, input);
  }

  /** Declares for each actor, approves what is Core as proposed, and resolves. */
  tick(actions: Record<string, object> = {}, word: object = {}) {
    for (const [actor, action] of Object.entries(actions)) this.gm('declare', { actor, ...action });
    for (const { actor, ruling } of this.current().declarations)
      if (ruling === 'awaited') this.gm('rule-on-core', { actor });
    return this.gm('resolve-tick', word);
  }

  /** Skyga's avatar `storm`. */
  storm(personae = ['weather']) {
    this.play('ben', 'manifest', { character: 'skyga', name: 'Storm', personae });
    return this;
  }

  learn(character: string, name: string, ...steps: object[]) {
    return this.gm('buy-algorithm', { character, name, steps });
  }

  current(by = 'gm') {
    return this.view(by, 'donnerjack/tick');
  }

  one(collection: string, id: string, by = 'gm') {
    return this.item(by, `donnerjack/${collection}`, id);
  }

  sheet(character: string, by = 'gm') {
    return this.item(by, 'characters', character).donnerjack;
  }
}
