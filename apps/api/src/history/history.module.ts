import { Module } from '@nestjs/common';
import { AuditController } from './audit.controller.js';
import { HistoryController } from './history.controller.js';

/** Entries, events, the audit, and the differences between two moments. */
@Module({ controllers: [HistoryController, AuditController] })
export class HistoryModule {}
