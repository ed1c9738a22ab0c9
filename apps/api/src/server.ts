import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import type { ServerConfig } from './config/config.module.js';
import { createAdapter } from './http/adapter.js';
import { Connections } from './http/connections.js';

/** Opens the store and builds the application, ready to listen. Closing it closes the store. */
export async function createServer(config: ServerConfig): Promise<NestFastifyApplication> {
  const connections = new Connections(config.options.clientTimeout * 1000);
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.forRoot(config, connections),
    createAdapter(config, connections),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest types its options as a class
    { logger: false, bodyParser: false, abortOnError: false },
  );
  return app.init();
}
