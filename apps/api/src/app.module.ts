import type { Rulebook } from '@ledger/rulebook';
import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { APP_GUARD, APP_PIPE } from '@nestjs/core';
import { AuthModule } from './auth/auth.module.js';
import { AuthenticationGuard } from './auth/authentication.guard.js';
import { AuthorizationGuard } from './auth/authorization.guard.js';
import { MissingRulesGuard } from './auth/missing-rules.guard.js';
import { SeenEntryGuard } from './auth/seen-entry.guard.js';
import { CampaignsModule } from './campaigns/campaigns.module.js';
import { CommandsModule } from './commands/commands.module.js';
import { ConfigModule, type ServerConfig } from './config/config.module.js';
import { HistoryModule } from './history/history.module.js';
import type { Connections } from './http/connections.js';
import { HttpModule } from './http/http.module.js';
import { StrayQueryGuard } from './http/stray-query.guard.js';
import { ValidationPipe } from './http/validation.pipe.js';
import { ImportsModule } from './imports/imports.module.js';
import { LimitsModule } from './limits/limits.module.js';
import { RateLimitGuard } from './limits/rate-limit.guard.js';
import { MembersModule } from './members/members.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { OffersModule } from './offers/offers.module.js';
import { ReferenceModule } from './openapi/reference.module.js';
import { ProofModule } from './proof/proof.module.js';
import { ReceiptsModule } from './receipts/receipts.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { SessionsModule } from './sessions/sessions.module.js';
import { StaticModule } from './static/static.module.js';
import { StorageModule } from './storage/storage.module.js';
import { StreamsModule } from './streams/streams.module.js';
import { TablesModule } from './tables/tables.module.js';
import { ViewsModule } from './views/views.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

/** The modules that have routes, in the order of the OpenAPI document. */
export function featureModules(rulebook: Rulebook): (Type | DynamicModule)[] {
  return [
    CampaignsModule,
    MembersModule,
    CommandsModule.register(rulebook),
    OffersModule,
    ViewsModule.register(rulebook),
    ReportsModule,
    HistoryModule,
    TablesModule,
    SessionsModule,
    StreamsModule,
    WebhooksModule,
    ProofModule,
    ReceiptsModule,
    ImportsModule,
    MonitoringModule,
  ];
}

/** A request passes the guards in this order, then `@Costly` if its route has it, then the pipe, and reaches its handler. */
@Module({
  imports: [MetricsModule, StorageModule, AuthModule, LimitsModule, StaticModule],
  providers: [
    { provide: APP_GUARD, useClass: AuthenticationGuard },
    { provide: APP_GUARD, useClass: RateLimitGuard },
    { provide: APP_GUARD, useClass: AuthorizationGuard },
    { provide: APP_GUARD, useClass: MissingRulesGuard },
    { provide: APP_GUARD, useClass: StrayQueryGuard },
    { provide: APP_GUARD, useClass: SeenEntryGuard },
    { provide: APP_PIPE, useClass: ValidationPipe },
  ],
})
export class AppModule {
  static forRoot(config: ServerConfig, connections: Connections): DynamicModule {
    const features = featureModules(config.rulebook);
    return {
      module: AppModule,
      imports: [
        ConfigModule.forRoot(config),
        HttpModule.forRoot(connections),
        ...features,
        ReferenceModule.register(features),
      ],
    };
  }
}
