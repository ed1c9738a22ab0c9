import { blocksIn, readmePrelude, runBlocks } from '@test/manual';
import { withSharedServer } from '@test/server';

const held = withSharedServer();

it("gives the manual's recap", async () => {
  const { answers } = await runBlocks(held.server, [
    readmePrelude(),
    ...blocksIn('docs/retelling.md', 'bash'),
  ]);
  expect(answers.at(-1)).toMatchObject({
    title: 'Kolvir',
    summary: 'Corwin climbed the stair, most of the way.',
    highlights: { lines: [{ text: 'Corwin loses 8 hit points (a fall).' }] },
  });
});
