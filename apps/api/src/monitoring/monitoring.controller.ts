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

const Addresses = z
  .strictObject({
    public: z.string().nullable().describe('What --public-url says, without a final slash'),
    lan: z.array(z.string()).describe('The likeliest first. Empty unless the server was started with --lan'),
  })
  .meta({ id: 'Addresses' });

@Controller()
@Tag('Server')
export class MonitoringController {
  constructor(
    private readonly ledger: Ledger,
    private readonly metrics: Metrics,
    @Inject(OPTIONS) private readonly options: ServerOptions,
  ) {}

  // The dashboard puts one of these in the links that it hands out.
  @Get('v1/addresses')
  @Access('any')
  @Operation({ summary: 'Where other people can reach the server', response: Addresses })
  getAddresses(@Req() { socket }: FastifyRequest) {
    const { publicUrl = null, lan } = this.options;
    return { public: publicUrl, lan: lan && socket.localPort ? lanUrls(socket.localPort) : [] };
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
