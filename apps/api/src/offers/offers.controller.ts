import { offersTo } from '@ledger/ledger';
import { type Data, type Offer, QUOTE_KINDS, type Refusal } from '@ledger/rulebook';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { z } from 'zod';
import { AllowScopedKeys } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { Problem, problemFor } from '../http/problem.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { OffersInput } from './offers.inputs.js';

const Candidate = z.strictObject({
  value: z.union([z.string(), z.number(), z.boolean()]),
  problem: Problem.optional().describe('Why it is out of reach. Left out if it is open'),
});

const FieldChoices = z.strictObject({
  field: z.string(),
  applies: z.boolean().describe('false if the field has no use beside the rest of the input'),
  candidates: z.array(Candidate).optional().describe('Left out for free text, a number or an object'),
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
    choices: z
      .array(FieldChoices)
      .optional()
      .describe('If asked for, and if no value in the input is malformed'),
  })
  .meta({ id: 'Offer', description: 'What the rules would say to a command now' });

const withProblem = <Rest extends { refusal?: Refusal | undefined }>({ refusal, ...rest }: Rest) => ({
  ...rest,
  problem: refusal && problemFor(refusal),
});

function viewOf({ choices, ...offer }: Offer): Data<typeof OfferView> {
  return {
    ...withProblem(offer),
    choices: choices?.map((field) => ({ ...field, candidates: field.candidates?.map(withProblem) })),
  };
}

@Controller(CAMPAIGN)
@Tag('Campaigns')
export class OffersController {
  @Post('offers')
  @HttpCode(200)
  @AllowScopedKeys()
  @Costly('list')
  @Operation({
    summary: 'What you can do now, with which choices, at what price, and why not',
    description: 'Decides each command as far as its first draw, and writes nothing.',
    response: z.strictObject({ offers: z.array(OfferView).describe('One for each intent, in order') }),
  })
  async getOffers(@CurrentCampaign() context: CampaignContext, @Body() { intents }: OffersInput) {
    const offers = offersTo(await context.read(), context.closed);
    const views = [];
    for (const intent of intents) views.push(viewOf(await offers.for(intent)));
    return { offers: views };
  }
}
