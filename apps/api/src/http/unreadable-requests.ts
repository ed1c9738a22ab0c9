import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { RefusalCode } from '@ledger/rulebook';
import { MAX_HEADER_BYTES } from './connections.js';
import { type Problem, PROBLEM_TYPE } from './problem.js';

type Cause = Pick<Problem, 'status' | 'detail'> & { code: RefusalCode };

const NOT_HTTP: Cause = { status: 400, code: 'bad-request', detail: 'The request is not well-formed HTTP.' };

const CAUSES: Partial<Record<string, Cause>> = {
  ERR_HTTP_REQUEST_TIMEOUT: {
    status: 408,
    code: 'request-timeout',
    detail: "The request's headers took too long to arrive.",
  },
  HPE_HEADER_OVERFLOW: {
    status: 431,
    code: 'headers-too-large',
    detail: `The URL and headers are over the limit of ${MAX_HEADER_BYTES} bytes.`,
  },
};

/** Answers a request that Node could not parse. Fastify has no reply object for it, so this writes to the socket. */
export function refuseUnreadable({ code }: { readonly code: string }, socket: Socket): void {
  const cause = CAUSES[code] ?? NOT_HTTP;
  const title = STATUS_CODES[cause.status] ?? '';
  const body = JSON.stringify({ type: 'about:blank', title, ...cause } satisfies Problem);
  const head = [
    `HTTP/1.1 ${cause.status} ${title}`,
    `content-type: ${PROBLEM_TYPE}`,
    `content-length: ${Buffer.byteLength(body)}`,
    'connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
