import { select, slow, sweeps } from './selections.js';

// `npm test` has run the stores' contract on SQLite alone.
export default select('slow', { specs: [...slow, 'test/store/contract'], except: sweeps });
