import { Forks, type ListedFork, type Reader, takePage } from '@ledger/ledger';
import { closeFork, type Data, findOpenFork, flag, Id, openFork, OptionalField, Seq } from '@ledger/rulebook';
import { Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Sends } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { IDEMPOTENCY_HEADER, markIfReplayed, readIdempotency } from '../http/idempotency.js';
import { idInPath } from '../http/path-params.js';
import { DEFAULT_LIMIT, LimitedQuery, listShape, TextCursor } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { answerList } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';

const ForkView = z
  .strictObject({
    id: Id,
    name: z.string(),
    at: Seq.describe('The last entry that it shares with this campaign'),
    madeAt: z.iso.datetime(),
    lastPlayed: z.iso.datetime().describe('When its newest entry was made'),
    archived: z.boolean(),
    open: z.boolean().describe('Whether it is open to the table'),
  })
  .meta({ id: 'Fork' });

function show({ viewerFilter }: Reader, { id, at, madeAt, summary }: ListedFork): Data<typeof ForkView> {
  const { name, archived, at: lastPlayed } = summary;
  const open = findOpenFork(viewerFilter.head.state, id) !== undefined;
  return { id, name, at, madeAt, lastPlayed, archived, open };
}

class ForksQuery extends LimitedQuery {
  @TextCursor() after?: string;
  @OptionalField(flag, 'Only those that are open to the table, even for a GM') open?: boolean;
}

@Controller(`${CAMPAIGN}/forks`)
@Tag('Proof and copies')
export class ForksController {
  constructor(private readonly forks: Forks) {}

  @Get()
  @Costly('list')
  @Operation({
    summary: "The campaign's forks for a GM, and for anyone else those that are open to the table",
    description: "Oldest first. It is today's list, whichever moment `at` names.",
    response: listShape(ForkView),
  })
  async listForks(@CurrentCampaign() context: CampaignContext, @Query() query: ForksQuery) {
    const reader = await context.read(query.at);
    return answerList(
      context.reply,
      query,
      { name: 'forks', item: ForkView },
      ({ after, open, limit = DEFAULT_LIMIT }) =>
        takePage(this.forks.list(reader, { after, onlyOpen: open }), limit, {
          item: (fork) => show(reader, fork),
          cursor: ({ id }) => id,
        }),
    );
  }

  @Post(':id/opening')
  @HttpCode(204)
  @Sends(openFork)
  @Operation({
    summary: 'Open a fork to the table',
    description:
      "Each member can then use their key of this campaign on the fork's routes, to read and to send commands. One who joined after it branched off only watches.",
    headers: IDEMPOTENCY_HEADER,
  })
  async openFork(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    const idempotencyKey = readIdempotency(context.reply)?.key;
    const input = await this.forks.prepareOpening(await context.read(), idInPath('fork', id));
    const { replayed } = await context.send({ command: openFork, input, idempotencyKey });
    markIfReplayed(context.reply, replayed);
  }

  @Delete(':id/opening')
  @HttpCode(204)
  @Sends(closeFork)
  @Operation({
    summary: 'Close a fork to the table',
    description:
      "This campaign's keys no longer open it, and their streams of it end. Its own keys still work.",
  })
  async closeFork(@CurrentCampaign() context: CampaignContext, @Param('id') id: string) {
    await context.send({ command: closeFork, input: { fork: idInPath('fork', id) } });
  }
}
