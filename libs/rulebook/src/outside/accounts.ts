import { EVERYONE, GM_ONLY } from '../audience.js';
import { campaign } from '../campaign/state.js';
import type { Account } from '../definitions/account.js';
import type { State } from '../definitions/event.js';
import type { BaseRuleSet, WithGame } from '../definitions/rule-set.js';

/** Balances are worked out for every campaign and moment. An outside game is asked only of characters who are at its table. */
export function keptInPlay(account: WithGame<Account>, base: BaseRuleSet): WithGame<Account> {
  const sheetInPlay = (state: State, character: string) =>
    campaign.of(state).rulesets.includes(account.game?.name ?? '')
      ? base.sheetAudienceOf(state, character)
      : undefined;
  return {
    ...account,
    balancesOf: (state, holding) =>
      sheetInPlay(state, holding.character) && account.balancesOf(state, holding),
    audienceOf(state, character) {
      const ofSheet = sheetInPlay(state, character);
      if (!ofSheet) return GM_ONLY;
      // An NPC's numbers are no more public than its sheet, whatever the game says.
      const own = account.audienceOf(state, character);
      return own === EVERYONE ? ofSheet : own;
    },
  };
}
