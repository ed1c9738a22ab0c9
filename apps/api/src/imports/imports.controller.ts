import { LOG_LIMITS, PARTY_LIMITS, readLog, readParty } from '@ledger/imports';
import { eventLoopYielder } from '@ledger/ledger';
import { Rulebook } from '@ledger/rulebook';
import { importParty, importRolls } from '@ledger/table';
import { Controller } from '@nestjs/common';
import { type CampaignContext, CurrentCampaign } from '../auth/campaign-context.js';
import { uploadOf } from '../http/bodies.js';
import { CAMPAIGN, Route } from '../http/route.js';
import { ValidQuery } from '../http/validation.pipe.js';
import { CostlyWork } from '../limits/costly-work.js';
import { LogImportQuery, PartyImportQuery } from './imports.queries.js';
import { LogImport, PartyImport } from './imports.shapes.js';
import { importLog } from './log-import.js';
import { importCharacters } from './party-import.js';
import { rollersIn } from './speakers.js';

const route = {
  method: 'POST',
  tag: 'Moving in',
  access: 'member',
  upload: 'application/octet-stream',
  previews: true,
} as const;

/** Lets other requests in, and stops the work once its caller has gone. */
function pauseFor({ closed }: CampaignContext) {
  const yieldIfDue = eventLoopYielder();
  return () => {
    closed.throwIfAborted();
    return yieldIfDue();
  };
}

@Controller()
export class ImportsController {
  constructor(
    private readonly rulebook: Rulebook,
    private readonly costly: CostlyWork,
  ) {}

  @Route({
    ...route,
    id: 'importCharacters',
    path: `${CAMPAIGN}/imports/characters`,
    summary: "Bring in characters from a spreadsheet, or from Foundry's dnd5e actors",
    description:
      'For the GM. The body is the file, and its format is told from its content. It makes one entry, and leaves ' +
      'out the characters whose names the campaign has already. NPCs come in hidden.',
    query: PartyImportQuery,
    response: PartyImport,
  })
  async characters(
    @CurrentCampaign() context: CampaignContext,
    @ValidQuery() { dryRun = false, encoding, ...options }: PartyImportQuery,
  ) {
    this.rulebook.checkMaySend(importParty, context.viewer);
    this.rulebook.checkPlayed(importParty, (await context.read()).moment.state);
    const file = uploadOf(context.reply.request, PARTY_LIMITS.bytes);
    return this.costly.upload(context, async () => {
      const party = await readParty(file, { encoding, pause: pauseFor(context) });
      const answer = await importCharacters(context, party, { dryRun, ...options });
      if (dryRun) context.reply.status(200);
      return answer;
    });
  }

  @Route({
    ...route,
    id: 'importLog',
    path: `${CAMPAIGN}/imports/log`,
    summary: 'Bring in the rolls of a Roll20 chat archive, or of Foundry messages',
    description:
      `For the GM. The body is the file, of up to ${LOG_LIMITS.bytes / 1024 ** 2} MiB, and its format is told ` +
      'from its content. Rolls that the campaign has already are left out, so sending a file again is safe.',
    query: LogImportQuery,
    response: LogImport,
  })
  async log(
    @CurrentCampaign() context: CampaignContext,
    @ValidQuery() { dryRun = false, speakers }: LogImportQuery,
  ) {
    // Whatever can be refused without the file is, before it is sent.
    this.rulebook.checkMaySend(importRolls, context.viewer);
    const { state } = (await context.read()).moment;
    this.rulebook.checkPlayed(importRolls, state);
    rollersIn(state, speakers);
    const file = uploadOf(context.reply.request, LOG_LIMITS.bytes);
    return this.costly.upload(context, async () => {
      const pause = pauseFor(context);
      const answer = await importLog(context, await readLog(file, pause), { dryRun, speakers, pause });
      if (dryRun) context.reply.status(200);
      return answer;
    });
  }
}
