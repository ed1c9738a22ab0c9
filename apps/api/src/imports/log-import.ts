import type { RunTask } from '@ledger/imports';
import { type Credential, findEvents, type Reader } from '@ledger/ledger';
import { isEventOf } from '@ledger/rulebook';
import { importRolls, imports, refuseAsInterrupted, rollImported, type Tool } from '@ledger/table';
import type { CampaignContext } from '../auth/campaign-context.js';
import type { LogImport } from './imports.shapes.js';
import { matchSpeakers, type SpeakerChoices } from './speakers.js';

const EVENTS_IN_A_BATCH = 250;

/** Has the worker drop the messages whose rolls the campaign has already, and counts those rolls. */
async function dropImported(reader: Reader, run: RunTask, tool: Tool): Promise<number> {
  if (imports.of(reader.state).last === null) return 0;
  const messages: string[] = [];
  let [seen, dropped] = [0, 0];
  for await (const { event } of findEvents(reader, { types: [rollImported.type] })) {
    if (isEventOf(rollImported, event) && event.data.tool === tool) messages.push(event.data.message);
    if (++seen % EVENTS_IN_A_BATCH === 0) dropped += await run('dropRolls', messages.splice(0));
  }
  return dropped + (await run('dropRolls', messages));
}

/**
 * The caller's credential, which also refuses unless the newest entry that imported rolls is the one expected. The write
 * path asks it for each decision, so two servers that are sent one log cannot both add a roll.
 */
function unlessOvertaken({ credential }: CampaignContext, expected: number | null): Credential {
  return (head) => (imports.of(head.state).last === expected ? credential(head) : refuseAsInterrupted());
}

export interface LogImportOptions {
  readonly dryRun: boolean;
  readonly speakers: SpeakerChoices | undefined;
}

/** Adds the rolls of the worker's log that the campaign lacks, through the write path. */
export async function importLog(
  context: CampaignContext,
  run: RunTask,
  { dryRun, speakers: choices }: LogImportOptions,
): Promise<LogImport> {
  const { format, tool } = await run('readLog');
  const reader = await context.read();
  const findRoller = matchSpeakers(reader.state, choices);
  const alreadyImported = await dropImported(reader, run, tool);
  const survey = await run('survey');

  let first: number | undefined;
  let { last } = imports.of(reader.state);
  let toCome = dryRun ? 0 : survey.rolls;
  while (toCome > 0) {
    const batch = await run('nextBatch');
    toCome -= batch.length;
    const rolls = batch.map((roll) => ({ ...roll, ...findRoller(roll.speaker) }));
    const input = { tool, rolls, toCome, continues: first !== undefined };
    const credential = unlessOvertaken(context, last);
    const { entry } = await context.campaign.submit({ command: importRolls, input, credential });
    first ??= entry.seq;
    last = entry.seq;
  }
  if (first) await context.read(); // It names the new head in the answer's header.
  const speakers = survey.speakers.map((speaker) => ({ ...speaker, ...findRoller(speaker.name) }));
  return { format, ...survey, alreadyImported, speakers, entry: first ?? null };
}
