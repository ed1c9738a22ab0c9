import { forkRefusals, Ledger, listAwaited, makeOffers } from '@ledger/ledger';
import {
  CorrectionPreview,
  type Data,
  Id,
  type Offer,
  QUOTE_KINDS,
  type Refusal,
  Seq,
} from '@ledger/rulebook';
import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { AllowScopedKeys } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { Problem, toProblem } from '../http/problem.js';
import { AtQuery, FormatQuery } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerCsv, firstOf } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { OffersInput } from './offers.inputs.js';

const Candidate = z.strictObject({
  value: z.union([z.string(), z.number(), z.boolean()]),
  label: z.string().optional().describe('What people call it. Left out if the value says that itself'),
  problem: Problem.optional().describe('Why the rules would refuse it. Left out if it is open'),
});

const FieldChoices = z.strictObject({
  field: z.string(),
  applies: z.boolean().describe('false if the field has no use beside the rest of the input'),
  candidates: z
    .array(Candidate)
    .optional()
    .describe('Left out for free text, a number or an object that has none'),
  more: z.boolean().optional().describe('Whether there are candidates beyond these'),
});

const OfferView = z
  .strictObject({
    command: z.string(),
    status: z.enum(['allowed', 'incomplete', 'refused']),
    problem: Problem.optional().describe('Why it is not allowed as it stands'),
    checked: z.boolean().describe('false if a limit on work cut the checking short'),
    fields: z.array(z.string()).describe('The fields that you may give'),
    dice: z
      .array(z.strictObject({ purpose: z.string(), formula: z.string() }))
      .describe('The rolls whose faces you may enter in `rolled`'),
    quotes: z
      .array(z.strictObject({ kind: z.enum(QUOTE_KINDS), text: z.string() }))
      .describe('Its price, and any warning, for people'),
    entries: z
      .array(Seq)
      .optional()
      .describe('The entries that an undo or a redo would reverse, or that a correction would change'),
    ...CorrectionPreview.partial().shape,
    choices: z
      .array(FieldChoices)
      .optional()
      .describe('If asked for. Without `declared`, only if no value in the input is malformed'),
  })
  .meta({ id: 'Offer', description: 'What the rules would say to a command now' });

const AwaitedCommand = z
  .strictObject({
    command: z.string(),
    input: z.record(z.string(), z.string()).describe('As much of its input as is known'),
    ruleset: Id.nullable().describe('null for a command of every campaign'),
  })
  .meta({ id: 'AwaitedCommand', description: 'A command that play is waiting for' });

const withProblem = <Rest extends { refusal?: Refusal | undefined }>({ refusal, ...rest }: Rest) => ({
  ...rest,
  problem: refusal && toProblem(refusal),
});

function toView({ choices, ...offer }: Offer): Data<typeof OfferView> {
  return {
    ...withProblem(offer),
    choices: choices?.map((field) => ({ ...field, candidates: field.candidates?.map(withProblem) })),
  };
}

@Controller(CAMPAIGN)
@Tag('Campaigns')
export class OffersController {
  constructor(private readonly ledger: Ledger) {}

  @Post('offers')
  @HttpCode(200)
  @AllowScopedKeys()
  @Costly('list')
  @Operation({
    summary: 'What you can do now, with which choices, at what price, and why not',
    description:
      'Decides each command as far as its first draw, and writes nothing. A GM may ask as of an earlier position, except about history itself.',
    response: z.strictObject({ offers: z.array(OfferView).describe('One for each intent, in order') }),
  })
  async getOffers(
    @CurrentCampaign() context: CampaignContext,
    @Query() { at }: AtQuery,
    @Body() { intents }: OffersInput,
  ) {
    const reader = await context.read(at);
    const refusalInFork = forkRefusals(this.ledger, () => reader.at(undefined));
    const offers = [];
    for (const [index, offer] of (await makeOffers(reader, intents)).entries()) {
      const refusal =
        offer.status === 'allowed' && (await refusalInFork(offer.command, intents[index]?.input ?? {}));
      offers.push(toView(refusal ? { ...offer, status: 'refused', refusal, quotes: [] } : offer));
    }
    return { offers };
  }

  @Get('awaited')
  @Operation({
    summary: 'What play is waiting for you to do, such as a turn, an answer or a bid',
    response: z.strictObject({ awaited: z.array(AwaitedCommand) }),
  })
  async getAwaited(@CurrentCampaign() context: CampaignContext, @Query() { at, format }: FormatQuery) {
    const awaited = listAwaited(await context.read(at));
    if (format !== 'csv') return { awaited };
    return answerCsv(context.reply, { name: 'awaited', item: AwaitedCommand }, () => firstOf(awaited));
  }
}
