const reported = new Set<string>();

/** Reports each error once, and goes on: an exception would leave three.js in the middle of its frame. */
export function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!reported.has(String(error))) reportError(error);
    reported.add(String(error));
  }
}
