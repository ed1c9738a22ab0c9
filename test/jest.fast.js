import { select, slow, sweeps } from './selections.js';

export default select('fast', { specs: ['*'], except: [...slow, ...sweeps] });
