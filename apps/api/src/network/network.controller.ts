import { Controller, Get, Inject, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';
import { Operation, Tag } from '../openapi/operation.js';
import { lanUrls } from './lan.js';

@Controller('/v1')
@Access('any')
@Tag('Server')
export class NetworkController {
  constructor(@Inject(OPTIONS) private readonly options: ServerOptions) {}

  @Get('addresses')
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
}
