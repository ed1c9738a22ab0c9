import {
  checkNotRemoved,
  type CommandDescription,
  Id,
  Refusal,
  Rulebook,
  schemaOf,
  type WithGame,
} from '@ledger/rulebook';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { AllowScopedKeys } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { pageThrough } from '../http/pagination.js';
import { listShape } from '../http/queries.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';
import { publicCommands } from './command-controller.js';
import { CommandQuery, CommandsQuery } from './commands.queries.js';

const OfferedCommand = z
  .strictObject({
    name: z.string(),
    summary: z.string(),
    ruleset: Id.nullable().describe('null for a command of every campaign'),
    retractable: z.boolean().describe('Whether a player may undo it while it is the latest entry'),
    schema: z.record(z.string(), z.unknown()).describe('The JSON Schema of its input'),
  })
  .meta({ id: 'OfferedCommand' });

@Controller(`${CAMPAIGN}/commands`)
@Tag('Campaigns')
export class CommandsController {
  private readonly commands: readonly WithGame<CommandDescription>[];

  constructor(private readonly rulebook: Rulebook) {
    this.commands = publicCommands(rulebook);
  }

  @Get()
  @Operation({ summary: 'The commands that you may send', response: listShape(OfferedCommand) })
  async listCommands(@CurrentCampaign() context: CampaignContext, @Query() query: CommandsQuery) {
    const { state, viewerFilter } = await context.read(query.at);
    const offered = this.commands.filter(
      (one) => this.rulebook.isEnabled(one, state) && this.rulebook.maySend(one, viewerFilter.caller),
    );
    return answerList(context.reply, query, { name: 'commands', item: OfferedCommand }, (page) =>
      pageThrough(offered, page, {
        item: ({ name, summary, game, retractable = false, input }) => ({
          name,
          summary,
          ruleset: game?.name ?? null,
          retractable,
          schema: schemaOf(input),
        }),
        cursor: ({ name }) => name,
      }),
    );
  }

  @Post(':name')
  @AllowScopedKeys()
  sendUnknown(@Param('name') name: string, @Query() _query: CommandQuery): never {
    const known = this.rulebook.commands.get(name);
    if (known) checkNotRemoved(known, this.rulebook.rules);
    const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');
    const meant = this.commands.find((one) => letters(one.name).endsWith(letters(name) || '?'));
    const hint = meant ? `Did you mean ${meant.name}?` : 'GET /commands lists the ones that you may send.';
    throw new Refusal('unknown', 'unknown-command', `There is no command "${name}". ${hint}`);
  }
}
