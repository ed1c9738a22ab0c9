import { Rulebook } from '@ledger/rulebook';
import { Controller, type DynamicModule, Get, Header, Inject, Req, type Type } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Access } from '../auth/access.js';
import { OPTIONS, type ServerOptions } from '../config/config.module.js';

/** Injects the modules whose routes the OpenAPI document describes. */
export const DOCUMENTED = Symbol('documented modules');

// A proxy may serve us under a path that only the browser knows. So the links are relative, and the script tells
// Swagger UI the server's root. "Try it out" would otherwise send the key to the root of the site.

const html = (folder: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Campaign Ledger API</title>
<link rel="icon" href="${folder}favicon-32x32.png">
<link rel="stylesheet" href="${folder}swagger-ui.css">
<div id="swagger-ui"></div>
<script src="${folder}swagger-ui-bundle.js"></script>
<script src="${folder}start.js"></script>
</html>`;

const SCRIPT = `const root = new URL('..', document.currentScript.src).href;
fetch(root + 'openapi.json')
  .then((response) => response.json())
  .then((spec) => SwaggerUIBundle({
    spec: { ...spec, servers: [{ url: root.slice(0, -1) }] },
    dom_id: '#swagger-ui',
    deepLinking: true,
    docExpansion: 'none',
  }));`;

@Controller()
@Access('none')
export class ReferenceController {
  private document: Promise<string> | undefined;

  constructor(
    @Inject(DOCUMENTED) private readonly modules: (Type | DynamicModule)[],
    private readonly rulebook: Rulebook,
    @Inject(OPTIONS) private readonly options: ServerOptions,
  ) {}

  /** Most servers are never asked for the document, so its code is loaded on the first request. */
  @Get('openapi.json')
  @Header('content-type', 'application/json; charset=utf-8')
  getDocument(): Promise<string> {
    return (this.document ??= import('./published.js').then(async ({ publishedDocument }) =>
      JSON.stringify(await publishedDocument(this.modules, this.rulebook, this.options.publicUrl)),
    ));
  }

  @Get(['docs', 'docs/index.html'])
  @Header('content-type', 'text/html; charset=utf-8')
  getHtml(@Req() { url }: FastifyRequest): string {
    return html(url.startsWith('/docs/') ? '' : 'docs/');
  }

  @Get('docs/start.js')
  @Header('content-type', 'text/javascript; charset=utf-8')
  getScript(): string {
    return SCRIPT;
  }
}
