export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface DecodeOptions {
  /** The encoding of a file that has no byte order mark. It is UTF-8 by default, and is never guessed. */
  readonly encoding?: string | undefined;
  /** Throws the caller's error for bytes that are not valid. Without it, they are decoded as U+FFFD. */
  readonly refuse?: (encoding: string) => never;
}

const LONGEST_BOM = 3;

/** Decodes a file as it streams in. A byte order mark decides the encoding, as in the UTF-16 that PowerShell saves. */
export async function* decode(
  bytes: Bytes,
  { encoding, refuse }: DecodeOptions = {},
): AsyncGenerator<string> {
  // Node's own TextDecoder misreads some code pages. This one is loaded on first use, to keep the server's start short.
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding.js');
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const write = (chunk: Uint8Array, stream: boolean) => {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? encoding, { fatal: refuse !== undefined });
    try {
      return decoder.decode(chunk, { stream });
    } catch (error) {
      refuse?.(decoder.encoding);
      throw error;
    }
  };
  let start = Buffer.alloc(0);
  for await (const chunk of bytes) {
    if (decoder) yield write(chunk, true);
    else if ((start = Buffer.concat([start, chunk])).length >= LONGEST_BOM) yield write(start, true);
  }
  yield write(decoder ? Buffer.alloc(0) : start, false);
}
