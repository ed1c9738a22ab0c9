import { statSync } from 'node:fs';
import { Controller, Get, Inject, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { REASONS } from '../backups/backup-name.js';
import { restoreCommand } from '../backups/backup-plan.js';
import { BackupSchedule } from '../backups/backup-schedule.js';
import { FormatField } from '../http/queries.js';
import { answerCsv, firstOf } from '../lists/answer-list.js';
import { Operation, Tag } from '../openapi/operation.js';

const Backups = z
  .strictObject({
    automatic: z
      .enum(['on', 'off', 'not-sqlite'])
      .describe('`off` with --backups off, and `not-sqlite` for a store that needs its own tools'),
    folder: z.string().nullable().describe("Where this store's backups are, or will be, on the server"),
    items: z
      .array(
        z.strictObject({
          file: z.string(),
          at: z.iso.datetime(),
          reason: z.enum(REASONS),
          sound: z.boolean().describe('Whether every campaign in it matched its hashes'),
          bytes: z.int(),
          restoreCommand: z
            .string()
            .describe("With this server's flags. It is run where the server is started"),
        }),
      )
      .describe('Newest first'),
    outOfReach: z
      .array(z.strictObject({ folder: z.string(), detail: z.string() }))
      .describe(
        'Folders with backups of this store or a copy of it, which deleting and redacting do not reach',
      ),
    failure: z
      .strictObject({ at: z.iso.datetime(), detail: z.string() })
      .nullable()
      .describe('What went wrong at the last attempt, until one succeeds'),
  })
  .meta({ id: 'Backups' });

class BackupsQuery {
  @FormatField format?: 'json' | 'csv';
}

@Controller()
@Tag('Server')
export class BackupsController {
  constructor(@Inject(BackupSchedule) private readonly schedule: BackupSchedule | null) {}

  @Get('v1/backups')
  @Access('admin')
  @Operation({ summary: "The store's automatic backups", response: Backups })
  async getBackups(@Res({ passthrough: true }) reply: FastifyReply, @Query() { format }: BackupsQuery) {
    const backups = await this.describe();
    if (format !== 'csv') return backups;
    return answerCsv(reply, { name: 'backups', item: Backups.shape.items.element }, () =>
      firstOf(backups.items),
    );
  }

  private async describe(): Promise<z.infer<typeof Backups>> {
    const { schedule } = this;
    if (!schedule) return { automatic: 'not-sqlite', folder: null, items: [], outOfReach: [], failure: null };
    const { folder } = schedule;
    return {
      automatic: schedule.plan.isAutomatic ? 'on' : 'off',
      folder: folder?.path ?? schedule.plan.root,
      items: (folder?.backups ?? []).flatMap(({ file, at, reason, sound }) => {
        const bytes = statSync(file, { throwIfNoEntry: false })?.size;
        return bytes === undefined
          ? []
          : { file, at, reason, sound, bytes, restoreCommand: restoreCommand(schedule.plan, file) };
      }),
      outOfReach: await schedule.findOutOfReach(),
      failure: schedule.failure ?? null,
    };
  }
}
