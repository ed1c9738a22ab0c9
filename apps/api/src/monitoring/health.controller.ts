import { Ledger } from '@ledger/ledger';
import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Access } from '../auth/access.js';
import { Operation, Tag } from '../openapi/operation.js';

@Controller('/health')
@Access('none')
@Tag('Server')
export class HealthController {
  constructor(private readonly ledger: Ledger) {}

  @Get()
  @Operation({ summary: 'Whether the store answers', response: z.strictObject({ status: z.literal('ok') }) })
  async getHealth() {
    await this.ledger.ping();
    return { status: 'ok' };
  }
}
