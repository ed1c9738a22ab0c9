import { register } from 'node:module';
import teardown from './teardown.js';

register('./loader.js', import.meta.url);
process.setSourceMapsEnabled(true);

// A worker is disconnected when the run is over.
process.on('disconnect', () => teardown().finally(() => process.exit()));
