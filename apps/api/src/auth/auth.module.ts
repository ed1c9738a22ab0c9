import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';
import { ServerKeys } from './server-keys.js';

/** Provides what the guards look callers up in, and gives each request the fields that the guards fill in. */
@Module({ providers: [ServerKeys], exports: [ServerKeys] })
export class AuthModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    getFastify(this.host).decorateRequest('caller', null).decorateRequest('campaignContext', null);
  }
}
