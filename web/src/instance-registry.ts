import type { Instance } from "./instance.ts";

/** Finds the object that the host holds for an id. It holds none itself, since an instance may be fired and forgotten. */
export class InstanceRegistry {
  readonly #byId = new Map<bigint, WeakRef<Instance>>();
  readonly #collected = new FinalizationRegistry<bigint>((id) => {
    if (!this.get(id)) this.#byId.delete(id);
  });

  add(instance: Instance): void {
    this.#byId.set(instance.id, new WeakRef(instance));
    this.#collected.register(instance, instance.id);
  }

  get(id: bigint): Instance | undefined {
    return this.#byId.get(id)?.deref();
  }
}
