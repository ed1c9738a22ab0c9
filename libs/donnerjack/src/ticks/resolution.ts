import { command, listed, refuse, theGm, type World } from '@ledger/rulebook';
import { called } from '../actors.js';
import { resolveAttacks } from './attacks.js';
import { deedsOf, gatherDeeds } from './deeds.js';
import { algorithmFinished, defendRaised, tickResolved } from './events.js';
import { movePersonae, resolveDisrupts, resolveHaques } from './haques.js';
import { Judgement, ResolveInput } from './judgement.js';
import { conflict, declarations, runs } from './state.js';

function checkAllRuled(world: World): void {
  const waiting = declarations(world).filter(({ ruling }) => ruling === 'awaited');
  if (waiting.length > 0) {
    const actors = listed(waiting.map(({ actor, by }) => `${called(world, by)} ("${actor}")`));
    refuse(
      'core-ruling-awaited',
      `The tick waits for donnerjack.rule-on-core on the Core action of ${actors}.`,
    );
  }
}

export const resolveTick = command({
  name: 'donnerjack.resolve-tick',
  summary: 'Resolve all declarations at once: algorithms start, then Defends, Disrupts, haques and Attacks',
  input: ResolveInput,
  sender: theGm,
  decide(input, play) {
    checkAllRuled(play.world);
    const judgement = new Judgement(play.world, input);
    const deeds = gatherDeeds(play);

    for (const { actor, by, attribute, persona, intent } of deedsOf(deeds, 'defend'))
      play.emit(defendRaised, { actor, by, attribute, persona, intent });
    const foils = resolveDisrupts(play, deeds, judgement);
    resolveHaques(play, deeds, foils, judgement);
    movePersonae(play, deeds);
    for (const { actor, by, algorithm, name, stepsLeft } of runs(play.world))
      if (stepsLeft.length === 0) play.emit(algorithmFinished, { actor, by, algorithm, name });
    resolveAttacks(play, deeds, judgement);

    judgement.checkAllUsed();
    play.emit(tickResolved, { tick: conflict.of(play.world).tick });
  },
});
