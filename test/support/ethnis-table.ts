import { ethnis } from '@ledger/ethnis';
import { RulesTable } from '@ledger/testing';

const PLAYER_OF = { mara: 'ana', joss: 'ben', ilka: 'cy' };

const SHEETS = {
  Sniper: { rfx: 9 },
  Mara: { rfx: 7, skills: { Athletics: 2 }, plot: 5 },
  Warden: { rfx: 5, boss: true },
  Joss: { rfx: 5, skills: { Firearms: 3 } },
  Ilka: { rfx: 5 },
  Raider: { rfx: 5 },
};

/** An Ethnis campaign in memory, where real cards may be entered: Mara, Joss and Ilka, and three NPCs. */
export class EthnisTable extends RulesTable {
  constructor(houseRules = {}, seed = 0, rules?: number) {
    super([ethnis], { settings: { tableDice: 'all', ethnis: houseRules }, seed, rules });
    for (const [name, sheet] of Object.entries(SHEETS)) {
      const player = PLAYER_OF[name.toLowerCase()];
      this.send('gm', 'character.create', { name, player, kind: player ? 'pc' : 'npc', hitPoints: 20 });
      this.gm('set-sheet', { character: name, ...sheet });
    }
  }

  gm(command: string, input = {}) {
    return this.send('gm', `ethnis.${command}`, input);
  }

  /** Sent by the character's player, or for an NPC by the GM. */
  as(character: string, command: string, input = {}) {
    return this.send(PLAYER_OF[character] ?? 'gm', `ethnis.${command}`, { character, ...input });
  }

  /** The refusal of a command sent as {@link as} would. */
  no(character: string, command: string, input = {}) {
    return this.refusal(PLAYER_OF[character] ?? 'gm', `ethnis.${command}`, { character, ...input });
  }

  gmNo(command: string, input = {}) {
    return this.refusal('gm', `ethnis.${command}`, input);
  }

  /** Starts the Trial `t`. A player character with cards Antes them: `{ mara: '9H 2C', raider: null }`. */
  begin(hands: Record<string, string | null>, options = {}) {
    this.gm('start-trial', { id: 't', belligerents: Object.keys(hands), ...options });
    for (const [character, cards] of Object.entries(hands)) if (cards !== null) this.ante(character, cards);
    return this;
  }

  ante(character: string, typed: string) {
    const cards = typed.split(' ').filter(Boolean);
    return this.as(character, 'ante', { count: cards.length, cards });
  }

  /** Ends every turn left, and does the Upkeep. */
  finishRound(input = {}) {
    while (this.trial().turn) this.as(this.trial().turn, 'end-turn');
    return this.gm('upkeep', input);
  }

  trial(by = 'eye') {
    return this.view(by, 'ethnis/trials')[0];
  }

  deck(character: string, by = 'gm') {
    return this.item(by, 'ethnis/decks', character);
  }

  /** The number of cards to draw, in the hand, played and discarded. */
  counts(character: string) {
    return ['draw', 'hand', 'played', 'discard'].map((zone) => this.deck(character)[zone].count);
  }

  sheet(character: string, by = 'eye') {
    return this.item(by, 'characters', character).ethnis;
  }
}

/** Who scored what against which Target, with what result and by how much, for each result among some events. */
export const results = (events) =>
  events
    .filter(({ type }) => type === 'ethnis.check-resolved')
    .map(({ data }) => [data.character, data.value, data.target, data.success, data.margin]);

export const types = (events) => events.map(({ type }) => type.replace('ethnis.', ''));
