import { readFileSync } from 'node:fs';
import Sequencer from '@jest/test-sequencer';

const usesBrowser = ({ path }) => /from '(@test\/browser|\.\/seat\.js)'/.test(readFileSync(path, 'utf8'));

/**
 * Jest's order, with the browser's files last. Playwright stays in a worker that has loaded it, where it hooks every
 * promise and adds to the heap that is collected each time a SQLite file is closed.
 */
export default class BrowserLast extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((one, other) => usesBrowser(one) - usesBrowser(other));
  }
}
