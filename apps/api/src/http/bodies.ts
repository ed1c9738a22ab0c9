import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Refusal } from '@ledger/rulebook';
import { applyDecorators } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Connections } from './connections.js';

const MAX_BODY_BYTES = 256 * 1024;
const MAX_UPLOAD_BYTES = 4 * 1024 ** 3;

declare module 'fastify' {
  interface FastifyContextConfig {
    upload?: boolean;
  }
}

export const UploadType = Reflector.createDecorator<string>();

/** Leaves a route's body unread, for the handler to stream with {@link streamUpload}. */
export const Upload = (mediaType: string) =>
  applyDecorators(RouteConfig({ upload: true }), UploadType(mediaType));

function tooLarge(limit: number): Refusal {
  return new Refusal('too-large', 'body-too-large', `The body is over the limit of ${limit} bytes.`);
}

function notJson(cause: string): Refusal {
  return new Refusal('malformed', 'invalid-json', `The body ${cause}.`, {
    errors: [{ field: 'body', message: cause }],
  });
}

/** Drops a byte order mark, and refuses other encodings rather than mangle a name. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

function parseJson(bytes: Buffer): unknown {
  let text;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw notJson('is not UTF-8 text');
  }
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    const hint = /[“”]/.test(text) ? '; JSON needs straight quotes' : '';
    throw notJson(`is not JSON (${error instanceof Error ? error.message : 'unreadable'})${hint}`);
  }
}

function collect(payload: Readable): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    payload.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_BODY_BYTES) reject(tooLarge(MAX_BODY_BYTES));
      else chunks.push(chunk);
    });
    payload.on('end', () => resolve(Buffer.concat(chunks)));
    payload.on('error', () => reject(notJson('broke off')));
  });
}

const declaredLength = (request: FastifyRequest) => Number(request.headers['content-length'] ?? 0);

/**
 * Reads every body as JSON whatever its stated type, since curl states a form by default. An upload is left unread for
 * its handler. Fastify's own buffering is chosen by type and not by route, so it could not tell the two apart.
 */
export function parseBodies(fastify: FastifyInstance, connections: Connections): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', async (request: FastifyRequest, payload: Readable) => {
    if (request.routeOptions.config.upload) {
      connections.allowUpload(request.raw);
      return undefined;
    }
    if (declaredLength(request) > MAX_BODY_BYTES) throw tooLarge(MAX_BODY_BYTES);
    return parseJson(await collect(payload));
  });
}

/**
 * Reads a request's body. Node fails a request whose connection closes, as a proxy's does on a time-out, even if the
 * whole body has arrived. The rest is then read from the request's buffer, so that the work can finish.
 */
async function* chunksOf(request: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
  } catch {
    if (!request.complete) throw new Refusal('malformed', 'bad-request', 'The upload broke off.');
    for (let rest; (rest = request.read() as Buffer | null);) yield rest;
  }
}

/**
 * Reads a body up to a limit. If the caller stops early, the rest is discarded, so that the client still gets the
 * response.
 */
async function* chunksUpTo(limit: number, request: IncomingMessage): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of chunksOf(request)) {
      if ((bytes += chunk.length) > limit) throw tooLarge(limit);
      yield chunk;
    }
  } finally {
    request.resume();
  }
}

/** An upload's bytes. One that states a length over the limit is refused before any of it is read. */
export function streamUpload(request: FastifyRequest, limit = MAX_UPLOAD_BYTES): AsyncGenerator<Uint8Array> {
  if (declaredLength(request) > limit) throw tooLarge(limit);
  return chunksUpTo(limit, request.raw);
}
