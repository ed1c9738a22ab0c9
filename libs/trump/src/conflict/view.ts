import { Alias, CharacterId, collection, ending, Id, z } from '@ledger/rules';
import { contestCancelled, contestResolved } from './events.js';
import { Aim, type Contest, CONTEST_ACTIONS, findContest, openContests } from './state.js';

export const REFUSALS = ['unknown-contest'] as const;

const STATUSES = ['open', 'resolved', 'cancelled'] as const;

interface Listed extends Contest {
  readonly status: (typeof STATUSES)[number];
  readonly success: boolean | null;
}

const stillOpen = (contest: Contest): Listed => ({ ...contest, status: 'open', success: null });

export const contestList = collection({
  path: 'contests',
  noun: 'contest',
  summary: 'Opposed actions; an open one waits for its defence',
  shape: z
    .strictObject({
      id: Id,
      alias: Alias,
      action: z.enum(CONTEST_ACTIONS),
      attacker: CharacterId,
      defender: CharacterId,
      ...Aim.shape,
      status: z.enum(STATUSES),
      success: z.boolean().nullable(),
      attackTotal: z.int().optional().describe('Left out while the roll is sealed from you'),
    })
    .meta({ id: 'TrumpContest' }),
  current: (state) => openContests(state).map(stillOpen),
  find(state, id) {
    const contest = findContest(state, id);
    return contest && stillOpen(contest);
  },
  endings: [
    ending(contestResolved, ({ contest, success }, before, { audience }): Listed | undefined => {
      const ended = findContest(before, contest);
      return ended && { ...ended, audience, status: 'resolved', success };
    }),
    ending(contestCancelled, ({ contest }, before): Listed | undefined => {
      const ended = findContest(before, contest);
      return ended && { ...ended, status: 'cancelled', success: null };
    }),
  ],
  show(contest, context) {
    const { id, alias, action, attacker, defender, contact, to, levels, status, success, attack } = contest;
    if (!context.sees(contest.audience)) return undefined;
    const known = { id, alias, action, attacker, defender, contact, to, levels, status, success };
    const seesAttack = attack && context.sees(attack.audience, attack.events[0]);
    return seesAttack ? { ...known, attackTotal: attack.total } : known;
  },
});
