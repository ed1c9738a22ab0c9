/** Stops the server that spec files share. Jest calls this for tests in its own process, and register.js for a worker. */
export default async function teardown() {
  await globalThis.stopSharedServer?.();
}
