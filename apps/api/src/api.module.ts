import { Ledger } from '@ledger/ledger';
import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { Gate } from './access/gate.js';
import { Limits } from './access/limits.js';
import { ServerKeys } from './access/server-keys.js';
import { ProblemFilter } from './http/problem.filter.js';
import { operationsOf } from './http/route.js';
import { EventStreams } from './live/event-stream.js';
import { Metrics } from './monitoring/metrics.js';
import { CampaignsController } from './routes/campaigns.controller.js';
import { commandControllers } from './routes/commands.controller.js';
import { HealthController } from './routes/health.controller.js';
import { HistoryController } from './routes/history.controller.js';
import { MembersController } from './routes/members.controller.js';
import { MetricsController } from './routes/metrics.controller.js';
import { ProofController } from './routes/proof.controller.js';
import { ReportsController } from './routes/reports.controller.js';
import { SessionsController } from './routes/sessions.controller.js';
import { StreamsController } from './routes/streams.controller.js';
import { viewControllers } from './routes/views.controller.js';

const controllers = [
  CampaignsController,
  MembersController,
  ...commandControllers,
  ...viewControllers,
  ReportsController,
  HistoryController,
  SessionsController,
  StreamsController,
  ProofController,
  HealthController,
  MetricsController,
];

export const operations = controllers.flatMap(operationsOf);

@Module({})
export class ApiModule {
  static serving(ledger: Ledger, keys: ServerKeys, limits: Limits, metrics: Metrics): DynamicModule {
    return {
      module: ApiModule,
      controllers,
      providers: [
        { provide: Ledger, useValue: ledger },
        { provide: ServerKeys, useValue: keys },
        { provide: Limits, useValue: limits },
        { provide: Metrics, useValue: metrics },
        { provide: APP_GUARD, useClass: Gate },
        { provide: APP_FILTER, useClass: ProblemFilter },
        EventStreams,
      ],
    };
  }
}
