// The yardstick for throughput: a NestJS route on Fastify that validates a roll in the usual way, and commits it durably
// as one row. Requests that arrive together share a commit. It takes a SQLite file's path, or a PostgreSQL URL.
import 'reflect-metadata';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Body, Controller, Module, Post, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DatabaseSync } from '@photostructure/sqlite';
import { IsIn, IsObject, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import pg from 'pg';

class RollInput {
  @IsString() @MaxLength(1000) formula;
  @IsOptional() @Matches(/^[a-z0-9][a-z0-9_-]{0,63}$/i) character;
  @IsOptional() @IsString() @MaxLength(200) label;
  @IsOptional() @IsIn(['public', 'private', 'blind']) visibility;
  @IsOptional() @IsString() @MaxLength(200) entropy;
  @IsOptional() @IsObject() rolled;
  @IsOptional() @IsString() @MaxLength(1000) note;
}

function openSqlite(path: string) {
  const db = new DatabaseSync(path);
  db.exec(
    'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rolls (id INTEGER PRIMARY KEY, body)',
  );
  const insert = db.prepare('INSERT INTO rolls (body) VALUES (?)');
  return (rows: string[]) => {
    db.exec('BEGIN');
    for (const row of rows) insert.run(row);
    db.exec('COMMIT');
  };
}

async function openPostgres(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('CREATE TABLE baseline_rolls (id bigserial PRIMARY KEY, body text)');
  const text = 'INSERT INTO baseline_rolls (body) SELECT unnest($1::text[])';
  return (rows: string[]) => client.query({ name: 'insert', text, values: [rows] });
}

const [store] = process.argv.slice(2);
const commit = store.startsWith('postgres') ? await openPostgres(store) : openSqlite(store);
let waiting: string[] = [];
let committed: Promise<unknown> = Promise.resolve();

/** The first row of a group starts its commit, which waits for the one before. */
function append(row: string) {
  if (waiting.push(row) === 1)
    committed = committed.then(async () => {
      await nextTurn();
      const rows = waiting;
      waiting = [];
      await commit(rows);
    });
  return committed;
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
  async roll(@Body(validation) body) {
    await append(JSON.stringify(body));
    return body;
  }
}

@Module({ controllers: [BaselineController] })
class BaselineModule {}

const app = await NestFactory.create(BaselineModule, new FastifyAdapter(), { logger: false });
await app.listen(0, '127.0.0.1');
process.send(await app.getUrl());
process.on('disconnect', () => process.exit());
