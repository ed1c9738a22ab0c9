import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { getFastify } from '../http/fastify.js';
import { CODE_ROOT } from '../version.js';

/** The dashboard stores keys, so it may load only its own files, call only this server, and never make HTML from text. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** Serves the dashboard at `/`, the typed client at `/client.js` and `/client.tgz`, and Swagger UI under `/docs/`. */
@Module({})
export class StaticModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  onModuleInit(): void {
    this.serveBuilt('apps/dashboard', (path) => ({
      'content-security-policy': POLICY,
      // An asset is named by its content.
      'cache-control':
        basename(dirname(path)) === 'assets' ? 'public, max-age=31536000, immutable' : 'no-cache',
    }));
    // The code is public, so any origin may load it. `--cors` still says which may call the API.
    this.serveBuilt('client', () => ({ 'access-control-allow-origin': '*', 'cache-control': 'no-cache' }));
    const root = dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json'));
    void getFastify(this.host).register(fastifyStatic, { root, prefix: '/docs/', decorateReply: false });
  }

  private serveBuilt(folder: string, headers: (path: string) => Record<string, string>): void {
    void getFastify(this.host).register(fastifyStatic, {
      root: join(CODE_ROOT, folder),
      // Each file gets its own route, so that any other address still gets the API's 404.
      wildcard: false,
      // The build compresses them, so a start and a request cost nothing more.
      preCompressed: true,
      globIgnore: ['**/*.{br,gz}'],
      decorateReply: false,
      cacheControl: false,
      setHeaders: (reply, path) => void reply.headers(headers(path)),
    });
  }
}
