// The entry of `nest start`, which runs the program with no arguments unless some follow `--`. It then serves.
if (process.argv.length === 2) process.argv.push('serve');
await import('./main.js');
