import {
  amendCharacter,
  campaignConfigured,
  characterOf,
  charactersOf,
  clockAdvanced,
  type CommandContext,
  EVERYONE,
  fightEnded,
  findCharacter,
  type FollowUp,
  GM_ONLY,
  hasOpenSheet,
  isEventOf,
  policy,
  reaction,
  spendHitPoints,
  turnBegan,
  whenHarmed,
} from '@ledger/rules';
import { barriers } from '../barriers/state.js';
import { cardDestroyed, cardGiven, sketchCharged } from '../cards/events.js';
import { cardsForgotten } from '../cards/memory.js';
import { contests } from '../conflict/state.js';
import { countShakenEvents, shaken } from '../contacts/ending.js';
import { dominationBegan } from '../contacts/events.js';
import { onlyTheAble } from '../rule-changes.js';
import { padded } from '../secrecy.js';
import { featDropped, sheetSet } from '../sheets/commands.js';
import { collapseIfDown, isOpenlyDown, lapseEfforts, letGoIfDown, payIfFelled } from './lapsing.js';

export const harmFells = whenHarmed((context, character) => {
  // A hidden NPC holds nothing open.
  if (!findCharacter(context.state, character)) return;
  collapseIfDown(context, character);
  lapseEfforts(context, character);
}, onlyTheAble);

/** A change to a closed sheet is padded, since it may be a fall. Under older rules, this is where any fall takes effect. */
const mayCollapse =
  ({ character }: { readonly character: string }, context: CommandContext): FollowUp =>
  (events) => {
    const changed = findCharacter(context.state, character);
    if (!changed) return;
    if (!context.rules.has(onlyTheAble)) collapseIfDown(context, character);
    else if (!hasOpenSheet(changed) && events.some(({ audience }) => audience !== EVERYONE))
      shaken(context, character, () => letGoIfDown(context, character));
  };

export const spendingFells = reaction(spendHitPoints, mayCollapse);
export const amendmentFells = reaction(amendCharacter, mayCollapse);

export const dominationBinds = policy({
  since: onlyTheAble,
  follows: [dominationBegan],
  decide(events, context) {
    for (const event of events)
      if (isEventOf(dominationBegan, event)) lapseEfforts(context, event.data.victim);
  },
});

/** A Trump is lost when it is given away, destroyed or forgotten, when it fades, and with the power to use it. */
export const lostMeansEndEfforts = policy({
  since: onlyTheAble,
  follows: [
    ...[cardGiven, cardDestroyed, cardsForgotten, sketchCharged, featDropped, sheetSet],
    ...[clockAdvanced, turnBegan, fightEnded],
  ],
  decide(_events, context) {
    const [standing, open] = [barriers.of(context.state), contests.of(context.state)];
    const jammers = standing.where('kind', 'jam').flatMap(({ jammer }) => jammer ?? []);
    const attacks = [...open.where('action', 'jam'), ...open.where('action', 'force-contact')];
    for (const character of new Set([...jammers, ...attacks.map(({ attacker }) => attacker)].sort()))
      lapseEfforts(context, character);
  },
});

/** This keeps the padding well within the 1,000 events of one entry. */
const MOST_FALLS_PADDED = 50;

/** A floor of 0 fells everyone who is at 0, and anyone may have fallen while the campaign did not play Trump. */
export const settingsFell = policy({
  since: onlyTheAble,
  follows: [campaignConfigured],
  decide(events, context) {
    const mayFell = events
      .filter((event) => isEventOf(campaignConfigured, event))
      .some(({ data }) => data.rulesets !== undefined || data.settings?.hitPointFloor === 0);
    if (!mayFell) return;
    const cast = charactersOf(context.state)
      .flatMap(({ id, retired }) => (retired ? [] : id))
      .sort();
    for (const id of cast) payIfFelled(context, id);
    const falls = cast.filter((id) => isOpenlyDown(context, characterOf(context.state, id))).length;
    padded(context, countShakenEvents(context.state) * Math.min(falls, MOST_FALLS_PADDED), GM_ONLY, () => {
      for (const id of cast) letGoIfDown(context, id);
    });
  },
});
