import { ImportWorkers, LOG_LIMITS, PARTY_LIMITS } from '@ledger/imports';
import { Rulebook } from '@ledger/rulebook';
import { importParty, importRolls } from '@ledger/table';
import { Controller, Post, Query } from '@nestjs/common';
import { Sends } from '../auth/access.js';
import { CAMPAIGN, type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { Upload, streamUpload } from '../http/bodies.js';
import { Costly } from '../limits/costly.js';
import { Operation, Tag } from '../openapi/operation.js';
import { LogImportQuery, PartyImportQuery } from './imports.queries.js';
import { LogImport, PartyImport } from './imports.shapes.js';
import { importLog } from './log-import.js';
import { importCharacters } from './party-import.js';
import { matchSpeakers } from './speakers.js';

const DRY_RUN = { 200: 'What a dry run would have made' };

@Controller(`${CAMPAIGN}/imports`)
@Tag('Moving in')
export class ImportsController {
  constructor(
    private readonly rulebook: Rulebook,
    private readonly workers: ImportWorkers,
  ) {}

  @Post('characters')
  @Sends(importParty)
  @Upload('application/octet-stream')
  @Costly('upload')
  @Operation({
    summary: "Bring in characters from a spreadsheet, or from Foundry's dnd5e actors",
    description:
      'For the GM. The body is the file, and its format is told from its content: .xlsx, CSV or JSON. Several files ' +
      'go as `multipart/form-data`. It makes an entry for each 40 characters, and leaves out those whose names ' +
      'the campaign has already. NPCs come in hidden.',
    response: PartyImport,
    otherStatuses: DRY_RUN,
  })
  async importCharacters(
    @CurrentCampaign() context: CampaignContext,
    @Query() { dryRun = false, ...options }: PartyImportQuery,
  ) {
    this.rulebook.checkPlayed(importParty, (await context.read()).state);
    const { request } = context.reply;
    const type = request.headers['content-type'] ?? '';
    const formType = /^multipart\/form-data\b/i.test(type) ? type : undefined;
    const file = streamUpload(request, formType ? PARTY_LIMITS.filesBytes : PARTY_LIMITS.bytes);
    const answer = await this.workers.use(file, context.closed, (run) =>
      importCharacters(context, run, { dryRun, formType, ...options }),
    );
    if (dryRun) context.reply.status(200);
    return answer;
  }

  @Post('log')
  @Sends(importRolls)
  @Upload('application/octet-stream')
  @Costly('upload')
  @Operation({
    summary: 'Bring in the rolls of a Roll20 chat archive, or of Foundry messages',
    description:
      `For the GM. The body is the file, of up to ${LOG_LIMITS.bytes / 1024 ** 2} MiB, and its format is told ` +
      'from its content. Rolls that the campaign has already are left out, so sending a file again is safe.',
    response: LogImport,
    otherStatuses: DRY_RUN,
  })
  async importLog(
    @CurrentCampaign() context: CampaignContext,
    @Query() { dryRun = false, speakers, follow }: LogImportQuery,
  ) {
    // These checks need no file, so they come before the upload is read.
    const { state } = await context.read();
    this.rulebook.checkPlayed(importRolls, state);
    matchSpeakers(state, speakers, follow);
    const file = streamUpload(context.reply.request, LOG_LIMITS.bytes);
    const answer = await this.workers.use(file, context.closed, (run) =>
      importLog(context, run, { dryRun, speakers, follow }),
    );
    if (dryRun) context.reply.status(200);
    return answer;
  }
}
