import { Refusal } from '@ledger/rulebook';
import { describeError, TableFile } from '@ledger/store';
import { Controller, Get, Query } from '@nestjs/common';
import { CAMPAIGN, type CampaignContext, CurrentCampaign, offerFile } from '../auth/campaign-context.js';
import { onceClosed, SQLITE_FILE } from '../http/fastify.js';
import { AtQuery } from '../http/queries.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { writeHistoryTables } from './history-tables.js';
import { writeListTables } from './list-tables.js';
import { Tables } from './tables.js';

function explainFailure(error: unknown): never {
  if (!TableFile.couldNotWrite(error)) throw error;
  const detail = `The server's temporary folder cannot hold the tables (${describeError(error)}). Free some space there, or set TMPDIR.`;
  throw new Refusal('unavailable', 'no-room-for-tables', detail);
}

@Controller(CAMPAIGN)
@Tag('History')
export class TablesController {
  @Get('tables.sqlite')
  @Costly('computation')
  @Operation({
    summary: 'All that you may see, as the tables of one SQLite file',
    description:
      'It has `characters`, `members`, `sessions`, `events`, `rolls`, `dice`, `balances` and `items`, and a table for each list of the games that the campaign plays.',
    produces: SQLITE_FILE,
  })
  async getTables(@CurrentCampaign() context: CampaignContext, @Query() { at }: AtQuery) {
    const reader = await context.read(at);
    const handle = await TableFile.make(context.closed, async (file) => {
      const tables = new Tables(file);
      await writeHistoryTables(reader, tables);
      await writeListTables(reader, tables);
    }).catch(explainFailure);
    const { size } = await handle.stat();
    const bytes = handle.createReadStream({ start: 0 });
    onceClosed(context.reply, () => bytes.destroy());
    offerFile(context.reply.header('content-length', size), SQLITE_FILE, 'tables.sqlite');
    return bytes;
  }
}
