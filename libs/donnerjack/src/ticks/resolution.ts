import { command, type CommandContext, listed, refuse, theGm } from '@ledger/rules';
import { called } from '../actors.js';
import { moveGod } from '../death/commands.js';
import { actsOf, gatherActs } from './acts.js';
import { resolveAttacks } from './attacks.js';
import { Comparisons, ResolveInput } from './comparisons.js';
import { algorithmFinished, defendRaised, tickResolved } from './events.js';
import { movePersonae, resolveDisrupts, resolveHaques } from './haques.js';
import { lapseBeforeTick } from './lapsing.js';
import { warnOfFallenGods, warnOfIdleTick } from './quotes.js';
import { conflict, liveDeclarations, runs } from './state.js';
import { checkTick } from './tick-input.js';

export const REFUSALS = ['core-ruling-awaited'] as const;

function checkAllRuled(context: CommandContext) {
  const waiting = liveDeclarations(context).filter(({ ruling }) => ruling === 'awaited');
  if (waiting.length > 0) {
    const actors = listed(waiting.map(({ by }) => called(context.state, by)));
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
  decide(input, context) {
    checkTick(context.state, input);
    checkAllRuled(context);
    warnOfIdleTick(context);
    warnOfFallenGods(context);
    const comparisons = new Comparisons(context.state, input.modifiers, input.overrides);
    lapseBeforeTick(context);
    const acts = gatherActs(context);

    for (const { actor, by, attribute, persona, intent } of actsOf(acts, 'defend'))
      context.emit(defendRaised, { actor, by, attribute, persona, intent, keepsOthers: true });
    const disruptions = resolveDisrupts(context, acts, comparisons);
    resolveHaques(context, acts, disruptions, comparisons);
    movePersonae(context, acts);
    for (const { actor, by, algorithm, name, stepsLeft } of runs(context.state))
      if (stepsLeft.length === 0) context.emit(algorithmFinished, { actor, by, algorithm, name });
    resolveAttacks(context, acts, comparisons);
    for (const { by, place, site = null, intent } of acts)
      if (place) moveGod(context, { character: by.aion, place, site, reason: intent });

    comparisons.checkAllUsed();
    context.emit(tickResolved, { tick: conflict.of(context.state).tick });
  },
});
