import { Ledger } from '@ledger/ledger';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';
import { Metrics } from '../metrics/metrics.js';
import { BackupsController } from './backups.controller.js';
import { MonitoringController } from './monitoring.controller.js';

/** The server's addresses, its backups, its health check and its metrics. */
@Module({ controllers: [MonitoringController, BackupsController] })
export class MonitoringModule implements OnModuleInit {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly metrics: Metrics,
    private readonly ledger: Ledger,
  ) {}

  onModuleInit(): void {
    const { metrics, ledger } = this;
    metrics.timeRequests(getFastify(this.host));
    metrics.gauge('ledger_open_campaigns', 'Campaigns held in memory', () => ledger.openCampaigns);
    metrics.gauge(
      'ledger_campaigns_behind',
      'Open campaigns whose projections are catching up',
      () => ledger.campaignsBehind,
    );
    metrics.gauge(
      'ledger_damaged_campaigns',
      'Campaigns held in memory that stop at a stored event which cannot be read',
      () => ledger.damagedCampaigns,
    );
    metrics.gauge(
      'ledger_outdated_campaigns',
      'Campaigns held in memory that a later release has written to',
      () => ledger.outdatedCampaigns,
    );
  }
}
