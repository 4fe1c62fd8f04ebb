let lastTask: Promise<unknown> = Promise.resolve();

/** Each in a task of its own, so that frames are drawn between the effects that a page loads all at once. */
export function inOwnTask<T>(work: () => T): Promise<T> {
  const result = lastTask.then(nextTask).then(work);
  lastTask = result.catch(() => undefined);
  return result;
}

/** Unlike a timer, a message is not slowed in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
