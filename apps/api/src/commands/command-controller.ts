import type { CommandDescription, Rulebook, WithGame } from '@ledger/rulebook';
import { Controller, type Type } from '@nestjs/common';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER, idempotencyOf, markIfReplayed } from '../http/idempotency.js';
import { FromRulebook } from '../http/operation.js';
import { CAMPAIGN, pascalCase, Route } from '../http/route.js';
import { ValidBody, ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { eventShapesOf } from '../openapi/shapes.js';
import { CommandQuery } from './commands.queries.js';
import { reachesFarBack } from './deep-undo.js';
import { canDraw, ENTROPY_HEADER, entropyOf } from './entropy.js';

/** The commands that have a route. The others are sent by routes of their own, such as that for members. */
export function publicCommands({ commands }: Rulebook): WithGame<CommandDescription>[] {
  return [...commands.values()].filter(({ internal }) => !internal);
}

/** Makes the controller for one command's route, all of which follows from the command's definition. */
export function commandController(command: WithGame<CommandDescription>): Type {
  const draws = canDraw(command);

  @Controller()
  class CommandController {
    constructor(private readonly costly: CostlyWork) {}

    @Route({
      id: `send${pascalCase(command.name)}`,
      method: 'POST',
      path: `${CAMPAIGN}/commands/${command.name}`,
      tag: command.game?.title ?? 'Commands of every campaign',
      summary: command.summary,
      description:
        command.sender.role === 'gm' ? 'Only the GM may send it.' : 'Players and the GM may send it.',
      access: 'member',
      query: CommandQuery,
      headers: { ...IDEMPOTENCY_HEADER, ...(draws && ENTROPY_HEADER) },
      body: command.input,
      command,
      response: new FromRulebook((rulebook) => eventShapesOf(rulebook).entry),
    })
    async send(
      @CurrentCampaign() context: CampaignContext,
      @ValidQuery() { expect }: CommandQuery,
      @ValidBody() input: object,
    ) {
      const send = () =>
        context.send({
          command,
          input,
          expect,
          entropy: draws ? entropyOf(context.reply) : undefined,
          idempotencyKey: idempotencyOf(context.reply)?.key,
        });
      const isCostly = reachesFarBack(command, input, context.campaign);
      const sent = await (isCostly ? this.costly.compute(context, send) : send());
      markIfReplayed(context.reply, sent.replayed);
      return context.answer(sent);
    }
  }
  return CommandController;
}
