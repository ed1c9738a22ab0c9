// The yardstick for throughput: a NestJS route on Fastify that validates a roll in the usual way, and does nothing.
import 'reflect-metadata';
import { Body, Controller, Module, Post, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { rulebook } from '../../apps/api/src/rulebook.js';

const expectedType = rulebook.commands.get('dice.roll').input;
const validation = new ValidationPipe({
  expectedType,
  transform: true,
  whitelist: true,
  forbidNonWhitelisted: true,
});

@Controller()
class BaselineController {
  @Post('/v1/campaigns/:campaign/commands/dice.roll')
  roll(@Body(validation) body) {
    return body;
  }
}

@Module({ controllers: [BaselineController] })
class BaselineModule {}

const app = await NestFactory.create(BaselineModule, new FastifyAdapter(), { logger: false });
await app.listen(0, '127.0.0.1');
process.send(await app.getUrl());
process.on('disconnect', () => process.exit());
