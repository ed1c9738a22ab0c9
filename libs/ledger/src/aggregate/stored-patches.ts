import { type State, type StatePatch, type StatePatches, stepsOf } from '@ledger/rulebook';
import { paced } from '../concurrency/event-loop.js';

// A state of thousands of characters takes long to parse and to build. So the cache holds a patch as lines of JSON, a
// header and then small steps, and other requests get in between the steps.

export const patchText = (header: object, patch: StatePatch): string =>
  [header, ...stepsOf(patch)].map((line) => JSON.stringify(line)).join('\n');

export function splitPatchText(text: string): { header: unknown; steps: string[] } {
  const [header = '', ...steps] = text.split('\n');
  return { header: JSON.parse(header), steps };
}

export async function patchedState(
  patches: StatePatches,
  from: State,
  steps: readonly string[],
): Promise<State> {
  let state = from;
  for await (const step of paced(steps)) state = patches.apply(state, JSON.parse(step) as StatePatch);
  return state;
}
