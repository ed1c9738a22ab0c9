import {
  account,
  anyCharacter,
  aside,
  type Character,
  CharacterId,
  command,
  type CommandContext,
  type Data,
  type IdMap,
  knownActiveCharacter,
  Reason,
  ReasonedInput,
  refuse,
  RequiredField,
  sheetAudience,
  signed,
  type State,
  theGm,
  whole,
  z,
} from '@ledger/rules';
import { changeSheet, type EthnisSheet, sheetOf, sheets } from './state.js';

export const REFUSALS = ['not-enough-plot', 'too-much-plot'] as const;

export const MAX_PLOT = 1_000_000;

const PlotChange = z.strictObject({ character: CharacterId, amount: z.int(), reason: Reason });

const addPlot = (state: IdMap<EthnisSheet>, { character, amount }: Data<typeof PlotChange>) =>
  changeSheet(state, character, ({ plot }) => ({ plot: plot + amount }));

export const plotAwarded = sheets.event({
  type: 'ethnis.plot-awarded',
  summary: 'A character earns Plot',
  shape: PlotChange,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} earns ${amount} Plot${aside(reason)}`,
  tally: ({ amount }) => ({ plotAwarded: amount }),
  evolve: addPlot,
});

export const plotSpent = sheets.event({
  type: 'ethnis.plot-spent',
  summary: 'A character pays Plot',
  shape: PlotChange,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)} spends ${amount} Plot${aside(reason)}`,
  tally: ({ amount }) => ({ plotSpent: amount }),
  evolve: (state, spent) => addPlot(state, { ...spent, amount: -spent.amount }),
});

export const plotAdjusted = sheets.event({
  type: 'ethnis.plot-adjusted',
  summary: "The Narrator sets, corrects or refunds a character's Plot. The amount is the change",
  shape: PlotChange,
  minor: true,
  text: ({ character, amount, reason }, names) =>
    `${names.character(character)}'s Plot changes by ${signed(amount)}${aside(reason)}`,
  evolve: addPlot,
});

export function checkPlotFits(state: State, character: string, gain: number): void {
  if (sheetOf(state, character).plot + gain > MAX_PLOT)
    refuse('too-much-plot', `Nobody can hold more than ${MAX_PLOT} Plot.`);
}

export function payPlot(
  context: CommandContext,
  { id, label }: Character,
  amount: number,
  reason: string,
): void {
  const { plot } = sheetOf(context.state, id);
  if (amount > 0) context.quote('cost', `${amount} of ${label}'s ${plot} Plot`);
  if (amount > plot) refuse('not-enough-plot', `${label} has ${plot} Plot, and ${reason} costs ${amount}.`);
  if (amount > 0) context.emit(plotSpent, { character: id, amount, reason });
}

class AwardPlotInput extends ReasonedInput {
  @RequiredField(whole(1, MAX_PLOT), 'How much') amount!: number;
}

export const awardPlot = command({
  name: 'ethnis.award-plot',
  summary: 'Award Plot, which buys and upgrades Abilities',
  audit: 'gain',
  input: AwardPlotInput,
  sender: theGm,
  decide({ character, amount, reason = null }, context) {
    const earner = knownActiveCharacter(context, character);
    checkPlotFits(context.state, character, amount);
    context.emit(plotAwarded, { character, amount, reason }, sheetAudience(earner));
  },
});

export const plotAccount = account({
  name: 'plot',
  events: [plotAwarded, plotSpent, plotAdjusted],
  balancesOf(state, { character }) {
    const sheet = sheets.find(state, character);
    return sheet && { balance: sheet.plot };
  },
  audienceOf: (state, character) => sheetAudience(anyCharacter(state, character)),
});
