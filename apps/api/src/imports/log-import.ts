import type { RunTask } from '@ledger/imports';
import type { Credential } from '@ledger/ledger';
import { type CommandDescription, disclose } from '@ledger/rulebook';
import { followRolls, importRolls, imports, type PastRoll, refuseAsInterrupted } from '@ledger/table';
import type { CampaignContext } from '../auth/campaign-context.js';
import type { LogImport } from './imports.shapes.js';
import { dropKnownRolls, type Follow, startOfPlay } from './log-following.js';
import { matchSpeakers, type SpeakerChoices } from './speakers.js';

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
  readonly follow: Follow | undefined;
}

/** Adds the rolls of the worker's log that the campaign lacks, through the write path. */
export async function importLog(
  context: CampaignContext,
  run: RunTask,
  { dryRun, speakers: choices, follow }: LogImportOptions,
): Promise<LogImport> {
  const { format, tool } = await run('readLog');
  const reader = await context.read();
  const findRoller = matchSpeakers(reader.state, choices, follow);
  const { dropped: alreadyImported, revealed, replaces } = await dropKnownRolls(reader, run, tool, follow);
  const survey = await run('survey');
  const inPlay = follow ? await run('takeNewest', startOfPlay(reader, follow)) : [];
  const followed = inPlay.flat().length;

  let first: number | undefined;
  let { last } = imports.of(reader.state);
  async function write(command: CommandDescription, batch: readonly PastRoll[], progress = {}) {
    const input = {
      tool,
      rolls: batch.map((roll) => ({ ...roll, ...findRoller(roll.speaker) })),
      ...progress,
    };
    const { entry } = await context.campaign.submit({
      command,
      input,
      credential: unlessOvertaken(context, last),
    });
    first ??= entry.seq;
    last = entry.seq;
  }
  if (!dryRun) {
    for (let toCome = survey.rolls - followed; toCome > 0;) {
      const batch = await run('nextBatch');
      toCome -= batch.length;
      await write(importRolls, batch, {
        toCome,
        continues: first !== undefined,
        ...(first === undefined && replaces && { replaces }),
      });
    }
    for (const rolls of inPlay) await write(followRolls, rolls);
    for (const entry of revealed)
      await context.campaign.submit({ command: disclose, input: { entry }, credential: context.credential });
    await context.read(); // It names the new head in the answer's header.
  }
  const speakers = survey.speakers.map((speaker) => ({ ...speaker, ...findRoller(speaker.name) }));
  const following = follow && { followed, disclosed: revealed.length };
  return { format, ...survey, alreadyImported, ...following, speakers, entry: first ?? null };
}
