// On Metal all of a browser's tabs can have only 32 query sets between them, so a device's engines share one. Each of
// them resolves its queries in the submit that wrote them, and all ask for the same size.

interface Shared {
  querySet: GPUQuerySet;
  /** Why the device refused it, if it did. */
  error: Promise<string | undefined>;
  users: number;
}

const querySets = new WeakMap<GPUDevice, Shared>();

function create(device: GPUDevice, descriptor: GPUQuerySetDescriptor): Shared {
  const filters = ["internal", "out-of-memory", "validation"] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const querySet = device.createQuerySet(descriptor);
  const error = Promise.all(filters.map(() => device.popErrorScope().catch(() => null))).then(
    (errors) => errors.find(Boolean)?.message,
  );
  return { querySet, error, users: 0 };
}

/** The set is destroyed once all of its users have called `destroy`. */
export function shareQuerySet(device: GPUDevice, descriptor: GPUQuerySetDescriptor) {
  const shared = querySets.get(device) ?? create(device, descriptor);
  querySets.set(device, shared);
  shared.users += 1;
  const destroy = () => {
    if (--shared.users > 0) return;
    querySets.delete(device);
    shared.querySet.destroy();
  };
  return { querySet: shared.querySet, error: shared.error, destroy };
}
