import { checkGmGives, flag, type Play, ReasonInput, refuse, Takes } from '@ledger/rulebook';
import { conflict } from './state.js';

/** For what takes no time, and so cannot be done while ticks are counted. */
export class PeacetimeInput extends ReasonInput {
  @Takes(flag, 'GM only: do it at once even inside a conflict') force?: boolean;
}

export function checkPeace(play: Play, { force }: PeacetimeInput, deed: string): void {
  checkGmGives(play, { force });
  if (!force && conflict.of(play.world).underWay) {
    refuse(
      'in-conflict',
      `Nobody can ${deed} inside a conflict. Move Personae by unhaque and bind, or wait for donnerjack.end-conflict.`,
    );
  }
}
