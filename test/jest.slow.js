import { select, slow, sweeps } from './selections.js';

export default select('slow', { specs: slow, except: sweeps });
