// The yardstick for throughput: a NestJS route on Fastify that validates a roll in the usual way, and does nothing.
import 'reflect-metadata';
import { Body, Controller, Module, Post, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { IsIn, IsObject, IsOptional, IsString, Matches, MaxLength } from 'class-validator';

class RollInput {
  @IsString() @MaxLength(1000) formula;
  @IsOptional() @Matches(/^[a-z0-9][a-z0-9_-]{0,63}$/i) character;
  @IsOptional() @IsString() @MaxLength(200) label;
  @IsOptional() @IsIn(['public', 'private', 'blind']) visibility;
  @IsOptional() @IsString() @MaxLength(200) entropy;
  @IsOptional() @IsObject() rolled;
  @IsOptional() @IsString() @MaxLength(1000) note;
}

const validation = new ValidationPipe({
  expectedType: RollInput,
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
