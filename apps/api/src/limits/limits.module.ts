import { Global, Module } from '@nestjs/common';
import { CostlyWork } from './costly-work.js';

/** Nest makes an interceptor for each module that uses it, and all of them must share the slots. */
@Global()
@Module({ providers: [CostlyWork], exports: [CostlyWork] })
export class LimitsModule {}
