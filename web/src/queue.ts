// Timing the GPU's work with the CPU's clock.

const slowestTimer = 150;

/** Milliseconds that `onSubmittedWorkDone` takes with no work. Firefox answers it from a 100 ms timer. */
export async function measureEmptyWait(queue: GPUQueue): Promise<number> {
  await queue.onSubmittedWorkDone();
  const began = performance.now();
  await queue.onSubmittedWorkDone();
  // Any more is a hitch, or other work on the queue.
  return Math.min(performance.now() - began, slowestTimer);
}
