// Node's module hooks for loading rule sets. They run in a thread of their own.
import { readFile } from 'node:fs/promises';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';

export interface HookData {
  /** The server's own `campaign-ledger/rules`. */
  readonly rules: string;
  /** Is sent a {@link LoadedFile} for each module. */
  readonly port: MessagePort;
}

export interface LoadedFile {
  readonly url: string;
  readonly format: string;
  readonly source: string;
}

/** Importing `FROM_FOLDER` and then a JSON pair resolves its specifier from its URL, for which Node 20 has no other way. */
const FROM_FOLDER = 'rules-from:';

let data: HookData;

export const initialize: InitializeHook<HookData> = (given) => {
  data = given;
};

/** A game may have another copy of the package installed, or none. The server would not know that copy's refusals or fields. */
export const resolve: ResolveHook = (specifier, context, next) => {
  if (specifier === 'campaign-ledger/rules') return next(data.rules, context);
  if (!specifier.startsWith(FROM_FOLDER)) return next(specifier, context);
  const [name, parentURL] = JSON.parse(specifier.slice(FROM_FOLDER.length)) as [string, string];
  return next(name, { ...context, parentURL });
};

export const load: LoadHook = async (url, context, next) => {
  const loaded = await next(url, context);
  if (url.startsWith('file:')) {
    const file: LoadedFile = {
      url,
      format: loaded.format ?? '',
      source: await readFile(new URL(url), 'utf8'),
    };
    data.port.postMessage(file);
  }
  return loaded;
};
