import { Global, Module } from '@nestjs/common';
import { Metrics } from './metrics.js';

/** Any module may inject {@link Metrics} to add its own. */
@Global()
@Module({ providers: [Metrics], exports: [Metrics] })
export class MetricsModule {}
