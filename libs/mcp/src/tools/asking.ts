import type { Offer } from '@ledger/client';
import { z } from 'zod';
import { compactProblem, ToolRefusal } from '../failures.js';
import { newNonce } from '../sender.js';
import { CommandInput, CommandName, READS, tool } from '../tool.js';

export const status = tool({
  name: 'status',
  description:
    'Start here. Gives the campaign, its games and running session, who you are in it, your characters, and the commands that play is waiting for from you.',
  input: z.strictObject({}),
  annotations: READS,
  async run(_, { campaign, signal }) {
    const { name, archived, rulesets, session, you, head } = await campaign.get('/', {}, { signal });
    const { awaited } = await campaign.get('/awaited', { at: head.seq }, { signal });
    const yourCharacters = (await campaign.all('/characters', { at: head.seq, limit: 1000 }, { signal }))
      .filter(({ player, retired }) => player === you.id && !retired)
      .map((character) => ({ id: character.id, name: character.name }));
    const table = { name, archived: archived || undefined, games: rulesets, session };
    return { data: { nonce: newNonce(), ...table, you, yourCharacters, latestEntry: head.seq, awaited } };
  },
});

/** Whether a command's line has all of some words. Tables say "hp" for what the summaries spell out. */
const hasWords = (line: string, words: string) =>
  words
    .toLowerCase()
    .split(/\s+/)
    .every((word) =>
      word === 'hp' ? /hit points|\bheal|\bhp\b/i.test(line) : line.toLowerCase().includes(word),
    );

export const commands = tool({
  name: 'commands',
  description:
    'Lists the commands that you may send. With a name, gives the JSON Schema of its input. There x-refers-to names the view that an id comes from.',
  input: z.strictObject({
    name: CommandName.optional(),
    q: z.string().optional().describe('List only those with these words in their name or summary'),
  }),
  annotations: READS,
  async run({ name, q = '' }, { campaign, signal }) {
    const all = await campaign.all('/commands', { limit: 1000 }, { signal });
    if (name === undefined) {
      const lines = all.map((command) => `${command.name}: ${command.summary}`);
      const found = lines.filter((line) => hasWords(line, q));
      if (found.length > 0) return { data: { commands: found } };
      return {
        data: { commands: lines },
        note: 'No command has those words, so these are all that you may send.',
      };
    }
    const command = all.find((one) => one.name === name);
    if (!command)
      throw new ToolRefusal('unknown-command', `${name} is not among the commands that you may send here.`);
    const { entropy, ...properties } = command.schema.properties as Record<string, unknown>;
    return {
      data: { nonce: newNonce(), name, summary: command.summary, schema: { ...command.schema, properties } },
    };
  },
});

function compactOffer({ problem, choices, fields, ...offer }: Offer): object {
  return {
    ...offer,
    problem: problem && compactProblem(problem),
    fields: fields.filter((field) => field !== 'entropy'),
    choices: choices?.map(({ candidates, ...choice }) => ({
      ...choice,
      candidates: candidates?.map(({ problem: refusal, ...candidate }) => ({
        ...candidate,
        refused: refusal?.detail,
      })),
    })),
  };
}

export const offer = tool({
  name: 'offer',
  description:
    'Asks what the rules would say to a command now, without rolling or writing: allowed, incomplete or refused, and its cost and odds.',
  input: z.strictObject({
    command: CommandName,
    input: CommandInput,
    choices: z.array(z.string()).optional().describe('Fields whose possible values you want listed'),
  }),
  annotations: READS,
  async run({ command, input = {}, choices = [] }, { campaign, signal }) {
    const intent = { command, input, ...(choices.length > 0 && { choices, declared: true }) };
    const [offered] = await campaign.offers([intent], { signal });
    return { data: { nonce: newNonce(), ...(offered && compactOffer(offered)) } };
  },
});
