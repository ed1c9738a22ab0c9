import { Module } from '@nestjs/common';
import { ReportsController } from './reports.controller.js';

/** Figures that are added up from a campaign's events. */
@Module({ controllers: [ReportsController] })
export class ReportsModule {}
