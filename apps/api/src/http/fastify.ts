import type { ExecutionContext } from '@nestjs/common';
import type { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

export const EVENT_STREAM = 'text/event-stream';
export const SQLITE_FILE = 'application/vnd.sqlite3';

// Nest's own accessors are generic over HTTP frameworks. These give Fastify's types.

export type Request = FastifyRequest<{
  Querystring: Record<string, unknown>;
  Params: Partial<Record<string, string>>;
}>;

export const getFastify = ({ httpAdapter }: HttpAdapterHost) => httpAdapter.getInstance<FastifyInstance>();

export const getRequest = (execution: ExecutionContext) => execution.getArgByIndex<Request>(0);

export const getReply = (execution: ExecutionContext) => execution.getArgByIndex<FastifyReply>(1);

/** Removes a parameter that a guard handles from the query, so that the route's own class need not declare it. */
export function takeFromQuery({ query }: Request, name: string): unknown {
  const value = query[name];
  if (value !== undefined) Reflect.deleteProperty(query, name);
  return value;
}

/** Calls back once a response has been sent or can no longer be. */
export function onceClosed({ raw: response }: FastifyReply, listener: () => void): void {
  // A pipelined response that is still waiting for the socket is not told when the socket closes.
  const { socket } = response.req;
  const closed = () => {
    socket.off('close', closed);
    response.off('close', closed);
    listener();
  };
  if (socket.destroyed || response.destroyed) listener();
  else {
    socket.setMaxListeners(0).on('close', closed);
    response.on('close', closed);
  }
}
