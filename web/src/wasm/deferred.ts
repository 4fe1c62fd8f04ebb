// The library's code and shaders that a plain effect does without. They are one chunk, which is fetched when the
// library first reaches for any of them. That call fails, and its caller tries again.
import { compilePacked } from "./packed.ts";
import type { Heap } from "./structs.ts";

/** The exports of the primary module, which the secondary one imports. */
export interface Primary extends Heap {
  fail_as_deferred(): never;
}

let secondary: Promise<WebAssembly.Module> | undefined;

/** For one instance of the module. */
export class Deferred {
  /** While the chunk is on its way. It gives the reason if that fails. */
  loading: Promise<string | undefined> | undefined;
  /** Called whenever the library reaches for something that has not come. */
  onMiss: (loading: Promise<string | undefined>) => void = () => undefined;

  readonly #primary: () => Primary;
  #shaders: Record<string, string> | undefined;
  readonly #addresses = new Map<string, number>();

  constructor(primary: () => Primary) {
    this.#primary = primary;
  }

  request(): void {
    if (this.#shaders) return;
    this.loading ??= this.#install()
      .catch((error: unknown) => `a part of mote cannot be fetched: ${(error as Error).message}`)
      .finally(() => (this.loading = undefined));
  }

  /** The import that stands in for every function of the secondary module. */
  readonly placeholder = (): never => {
    this.#miss();
    return this.#primary().fail_as_deferred();
  };

  /** For src/base/shaders.cpp: the address of a file's text, which lasts as long as the instance, or 0. */
  readonly shader = (pathAddress: number, length: number): number => {
    const primary = this.#primary();
    const path = new TextDecoder().decode(new Uint8Array(primary.memory.buffer, pathAddress, length));
    const text = this.#shaders?.[path];
    if (text === undefined) {
      this.#miss();
      return 0;
    }
    let address = this.#addresses.get(path);
    if (address === undefined) {
      const bytes = new TextEncoder().encode(text + "\0");
      address = primary.malloc(bytes.length);
      if (address === 0) return 0;
      new Uint8Array(primary.memory.buffer).set(bytes, address);
      this.#addresses.set(path, address);
    }
    return address;
  };

  #miss(): void {
    this.request();
    if (this.loading) this.onMiss(this.loading);
  }

  async #install(): Promise<undefined> {
    const { packed, shaders } = await import("../../generated/deferred.ts");
    const primary = this.#primary() as unknown as WebAssembly.ModuleImports;
    // This puts its functions in the primary module's table.
    await WebAssembly.instantiate(await (secondary ??= compilePacked(packed)), { primary });
    this.#shaders = shaders;
  }
}
