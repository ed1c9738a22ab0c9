import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterTest } from '@test/after-test';
import { PROGRAM } from '@test/server';

/** The official MCP client, talking to the built command. It is closed when the test ends. */
export class Assistant {
  /** The newest that an answer has given. */
  nonce: string;
  /** Whatever the client could not read as the protocol. */
  readonly errors = [];

  private constructor(readonly client: Client) {}

  static async connect(url: string, key: string, options = {}) {
    const assistant = new Assistant(new Client({ name: 'test', version: '1' }, options));
    const args = [PROGRAM, 'mcp', '--url', url];
    assistant.client.onerror = (error) => assistant.errors.push(error);
    await assistant.client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args,
        env: { LEDGER_KEY: key },
        stderr: 'ignore',
      }),
    );
    afterTest(() => assistant.client.close());
    return assistant;
  }

  /** One answer: its text, the JSON between its tags, our words after them, and its cursor. */
  async answer(name: string, input = {}, options = undefined) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: input }, options);
    const { text } = content[0];
    const [, json, words] = /^<campaign-data>\n(.*)\n<\/campaign-data>([^]*)$/.exec(text) ?? [];
    return { isError, text, json, words, cursor: /"cursor":"(\w+)"/.exec(words)?.[1] };
  }

  /** An answer and all that follow it. */
  async answers(name: string, input = {}) {
    const all = [await this.answer(name, input)];
    while (all.at(-1).cursor) all.push(await this.answer('more', { cursor: all.at(-1).cursor }));
    return all;
  }

  /** The data of a call that must succeed. */
  async call(name: string, input = {}) {
    const { isError, text, json } = await this.answer(name, input);
    if (isError) throw new Error(`${name} ${JSON.stringify(input)} failed: ${text}`);
    const data = JSON.parse(json);
    this.nonce = data.nonce ?? this.nonce;
    return data;
  }

  /** The data of a call that must fail. */
  async refused(name: string, input = {}) {
    const { isError, text, json } = await this.answer(name, input);
    if (!isError) throw new Error(`${name} succeeded: ${text}`);
    return json ? JSON.parse(json) : { text };
  }

  async send(command: string, input = {}) {
    if (!this.nonce) await this.call('status');
    return this.call('send', { command, input, nonce: this.nonce });
  }
}
