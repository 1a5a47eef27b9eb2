/** What is still in use after a full collection: the heap, and the buffers outside it. */
export function heldMegabytes() {
  // Buffers are freed a collection later than their owners.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1024 / 1024;
}
