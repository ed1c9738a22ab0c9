import { useEffect, useState } from 'preact/hooks';
import { useTable } from '../ledger/index.js';
import type { PageWitness, WitnessState } from './page-witness.js';

/** Some of what this device has established. The component is drawn again only when that part changes. */
export function useWitness<Part>(partOf: (state: WitnessState) => Part): Part {
  return useStateOf(useTable().store.witness, partOf);
}

/** `useWitness` for a page whose campaign has not opened. */
export function useStateOf<Part>(witness: PageWitness, partOf: (state: WitnessState) => Part): Part {
  const [, setPart] = useState(() => partOf(witness.state));
  useEffect(() => {
    const update = () => setPart(partOf(witness.state));
    update();
    return witness.subscribe(update);
  }, [witness]);
  return partOf(witness.state);
}
