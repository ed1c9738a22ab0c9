import { forkRefusals, Ledger } from '@ledger/ledger';
import { type CommandDescription, readInput, redact, type Rulebook, type WithGame } from '@ledger/rulebook';
import { applyDecorators, Body, Controller, Post, Query, type Type } from '@nestjs/common';
import { AllowScopedKeys, Sends } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER, readIdempotency, markIfReplayed } from '../http/idempotency.js';
import { Costly } from '../limits/costly.js';
import { Operation, pascalCase, Tag } from '../openapi/operation.js';
import { getEventShapes } from '../openapi/shapes.js';
import { CommandQuery } from './commands.queries.js';
import { CostlyIfDeepUndo } from './deep-undo.js';
import { canDraw, ENTROPY_HEADER, readEntropy } from './entropy.js';

/** The commands that have a route. The others have been removed, or are sent by routes of their own, such as that for members. */
export function publicCommands({ commands, rules }: Rulebook): WithGame<CommandDescription>[] {
  return [...commands.values()].filter((command) => !command.internal && rules.keeps(command));
}

/** Makes the controller for one command's route, all of which follows from the command's definition. */
export function commandController(command: WithGame<CommandDescription>): Type {
  const draws = canDraw(command);

  @Controller(`${CAMPAIGN}/commands`)
  @Tag(command.game?.title ?? 'Commands of every campaign')
  class CommandController {
    constructor(private readonly ledger: Ledger) {}

    @Post(command.name)
    @AllowScopedKeys()
    @Sends(command)
    @CostlyIfDeepUndo(command)
    @(command.name === redact.name ? Costly('computation') : applyDecorators())
    @Operation({
      id: `send${pascalCase(command.name)}`,
      summary: command.summary,
      description:
        command.sender.role === 'gm' ? 'Only the GM may send it.' : 'Players and the GM may send it.',
      headers: { ...IDEMPOTENCY_HEADER, ...(draws && ENTROPY_HEADER) },
      body: () => command.input,
      response: (rulebook) => getEventShapes(rulebook).entry,
    })
    async send(
      @CurrentCampaign() context: CampaignContext,
      @Query() { expect }: CommandQuery,
      @Body() body: unknown,
    ) {
      const input = readInput(command.input, body);
      const refusal = await forkRefusals(this.ledger, () => context.read())(command.name, input);
      if (refusal) throw refusal;
      const sent = await context.send({
        command,
        input,
        expect,
        entropy: draws ? readEntropy(context.reply) : undefined,
        idempotencyKey: readIdempotency(context.reply)?.key,
      });
      if (command.name === redact.name)
        await this.ledger.redactor.erase({ stream: context.campaign.stream, seq: sent.entry.seq });
      markIfReplayed(context.reply, sent.replayed);
      return context.answer(sent);
    }
  }
  return CommandController;
}
