import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { Access } from '../auth/access.js';
import { Metrics } from '../metrics/metrics.js';

@Controller('/metrics')
@Access('monitor')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  // It needs a key, since the counts by route would tell a player which secret command had just been sent.
  @Get()
  getMetrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(prometheusContentType);
    return this.metrics.text();
  }
}
