import { Ledger } from '@ledger/ledger';
import { Controller, Get, Inject, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { lanUrls } from '../http/lan.js';
import { Metrics } from '../metrics/metrics.js';
import { Operation, Tag } from '../openapi/operation.js';

@Controller()
@Tag('Server')
export class MonitoringController {
  constructor(
    private readonly ledger: Ledger,
    private readonly metrics: Metrics,
    @Inject(OPTIONS) private readonly options: ServerOptions,
  ) {}

  // A dashboard that was opened on the server's own computer puts one of these in its invitations.
  @Get('v1/addresses')
  @Access('any')
  @Operation({
    summary: 'Where other devices on its network can reach the server',
    response: z.strictObject({
      lan: z
        .array(z.string())
        .describe('The likeliest first. Empty unless the server was started with --lan'),
    }),
  })
  getAddresses(@Req() { socket }: FastifyRequest) {
    return { lan: this.options.lan && socket.localPort ? lanUrls(socket.localPort) : [] };
  }

  @Get('health')
  @Access('none')
  @Operation({ summary: 'Whether the store answers', response: z.strictObject({ status: z.literal('ok') }) })
  async getHealth() {
    await this.ledger.ping();
    return { status: 'ok' };
  }

  // It needs a key, since the counts by route would tell a player which secret command had just been sent.
  @Get('metrics')
  @Access('monitor')
  getMetrics(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    reply.type(prometheusContentType);
    return this.metrics.text();
  }
}
