import type { FastifyInstance } from 'fastify';

// `@fastify/helmet` would save nothing, since the policy differs by route and most of its headers assume HTTPS.
// Nothing here asks for HTTPS, since a table on a LAN has none. A proxy that ends TLS adds Strict-Transport-Security.

/** The headers of every response. The dashboard adds its own content security policy. */
const COMMON = { 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' };

/** The API's responses contain what players typed, so a browser that opens one must run and load nothing. */
const DATA = { ...COMMON, 'content-security-policy': "default-src 'none'; frame-ancestors 'none'" };

/** Swagger UI has inline styles and images, and no inline script. */
const REFERENCE = {
  ...COMMON,
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
};

function chooseHeaders(route: string | undefined) {
  if (route === undefined || /^\/(?:v1\/|health|metrics|openapi)/.test(route)) return DATA;
  return route.startsWith('/docs') ? REFERENCE : COMMON;
}

export function sendSecurityHeaders(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    reply.headers(chooseHeaders(request.routeOptions.url));
    done();
  });
}
