// Between C's structs in WebAssembly's memory and plain objects, by the layouts that the build reads from the headers.
import { enums, structs, type Enums, type Structs } from "../../generated/layouts.ts";
import type { Handles } from "./handles.ts";

type Scalar = "bool" | "u8" | "u16" | "i32" | "u32" | "f32" | "u64" | "f64" | "id" | "handle" | "text" | "view";
export type Type =
  | Scalar
  | { enum: string }
  | { struct: string }
  | { pointer: Type }
  | { floats: number }
  | { doubles: number }
  | { array: Type; stride: number };
export type Field = [name: string, offset: number, type: Type];
export interface Layout {
  size: number;
  fields: Field[];
}

/** What is left out is zero. */
export type Given<T> = T extends ArrayLike<number> | string
  ? T
  : T extends (infer Item)[]
    ? Given<Item>[]
    : { [Key in keyof T]?: Given<T[Key]> | undefined };

export interface Heap {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

// WebGPU's way to say "undefined" or "all of it".
const lastU32 = 2 ** 32 - 1;
const lastU64 = 2n ** 64n - 1n;
const typedArrays = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f32: Float32Array };
const decoder = new TextDecoder();
const encoder = new TextEncoder();

const layoutOf = (name: string) => structs[name] ?? { size: 0, fields: [] };
const isNumbers = (type: Type): type is keyof typeof typedArrays => typeof type === "string" && type in typedArrays;

export function nameOf<Name extends keyof Enums>(name: Name, number: number): Enums[Name] {
  return enums[name]?.[number] as Enums[Name];
}

export function numberOf<Name extends keyof Enums>(name: Name, value: Enums[Name]): number {
  const found = Object.entries(enums[name] ?? {}).find(([, each]) => each === value);
  if (!found) throw new TypeError(`mote: ${String(value)} is not a ${name}`);
  return Number(found[0]);
}

export class Memory {
  readonly #heap: Heap;
  readonly #handles: Handles;
  #view: DataView<ArrayBuffer>;
  #toUndo: (() => void)[] = [];

  constructor(heap: Heap, handles: Handles) {
    this.#heap = heap;
    this.#handles = handles;
    this.#view = new DataView(heap.memory.buffer);
  }

  /** Growing the memory replaces its buffer. */
  get #data(): DataView<ArrayBuffer> {
    if (this.#view.buffer !== this.#heap.memory.buffer) this.#view = new DataView(this.#heap.memory.buffer);
    return this.#view;
  }

  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#data.buffer, address, size);
  }

  /** Whatever `work` writes or lends lasts until it returns. */
  scope<T>(work: () => T): T {
    const outer = this.#toUndo;
    this.#toUndo = [];
    try {
      return work();
    } finally {
      for (const undo of this.#toUndo) undo();
      this.#toUndo = outer;
    }
  }

  lend(object: object): number {
    const number = this.#handles.hold(object);
    this.#toUndo.push(() => this.#handles.release(number));
    return number;
  }

  copy(source: ArrayBufferView): number {
    const address = this.#allocate(source.byteLength);
    this.bytes(address, source.byteLength).set(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
    return address;
  }

  text(text: string): number {
    return this.copy(encoder.encode(text + "\0"));
  }

  /** A WGPUStringView, which is a pointer and a length. */
  view(text: string): number {
    const bytes = encoder.encode(text);
    return this.copy(Uint32Array.of(this.copy(bytes), bytes.length));
  }

  write<Name extends keyof Structs>(name: Name, value: Given<Structs[Name]>): number {
    return this.fill(name, this.#allocateZeroed(layoutOf(name).size), value);
  }

  fill<Name extends keyof Structs>(name: Name, address: number, value: Given<Structs[Name]>): number {
    this.#set({ struct: name }, address, value);
    return address;
  }

  /** Fields that are null or undefined in C are left out, and so is `skipped`. */
  read<Name extends keyof Structs>(name: Name, address: number, skipped?: string): Structs[Name] {
    return this.#get({ struct: name }, address, skipped) as Structs[Name];
  }

  #allocate(size: number): number {
    const address = this.#heap.malloc(Math.max(size, 1));
    if (address === 0) throw new RangeError("mote: out of memory");
    this.#toUndo.push(() => {
      this.#heap.free(address);
    });
    return address;
  }

  #allocateZeroed(size: number): number {
    const address = this.#allocate(size);
    this.bytes(address, size).fill(0);
    return address;
  }

  #word(address: number): number {
    return this.#data.getUint32(address, true);
  }

  #get(type: Type, at: number, skipped?: string): unknown {
    if (typeof type === "string") return this.#getScalar(type, at);
    if ("enum" in type) return enums[type.enum]?.[this.#word(at)];
    if ("floats" in type) return new Float32Array(this.#data.buffer, at, type.floats).slice();
    if ("doubles" in type) return new Float64Array(this.#data.buffer, at, type.doubles).slice();
    if ("pointer" in type) return this.#word(at) === 0 ? undefined : this.#get(type.pointer, this.#word(at));
    if ("struct" in type) {
      const object: Record<string, unknown> = {};
      for (const [name, offset, member] of layoutOf(type.struct).fields) {
        const value = name === skipped ? undefined : this.#get(member, at + offset);
        if (value !== undefined) object[name] = value;
      }
      return object;
    }
    const [first, length] = [this.#word(at), this.#word(at - 4)];
    if (isNumbers(type.array)) return new typedArrays[type.array](this.#data.buffer, first, length).slice();
    return Array.from({ length }, (_, index) => this.#get(type.array, first + index * type.stride));
  }

  #getScalar(type: Scalar, at: number): unknown {
    const data = this.#data;
    switch (type) {
      case "bool":
        return data.getUint8(at) !== 0;
      case "u8":
        return data.getUint8(at);
      case "u16":
        return data.getUint16(at, true);
      case "i32":
        return data.getInt32(at, true);
      case "u32":
        return this.#word(at) === lastU32 ? undefined : this.#word(at);
      case "f32":
        return data.getFloat32(at, true);
      case "f64":
        return data.getFloat64(at, true);
      case "id":
        return data.getBigUint64(at, true);
      case "u64":
        return data.getBigUint64(at, true) === lastU64 ? undefined : Number(data.getBigUint64(at, true));
    }
    const first = this.#word(at);
    if (first === 0) return undefined;
    if (type === "handle") return this.#handles.get(first);
    const end = type === "view" ? first + this.#word(at + 4) : new Uint8Array(data.buffer).indexOf(0, first);
    return decoder.decode(this.bytes(first, end - first));
  }

  #set(type: Type, at: number, value: unknown): void {
    if (value === undefined) return;
    if (typeof type === "string") {
      this.#setScalar(type, at, value);
    } else if ("enum" in type) {
      this.#setScalar("u32", at, numberOf(type.enum as keyof Enums, value as never));
    } else if ("floats" in type) {
      const numbers = value as ArrayLike<number>;
      if (numbers.length !== type.floats) throw new TypeError(`mote: expected ${type.floats} numbers`);
      new Float32Array(this.#data.buffer, at, type.floats).set(numbers);
    } else if ("doubles" in type) {
      new Float64Array(this.#data.buffer, at, type.doubles).set(value as ArrayLike<number>);
    } else if ("pointer" in type) {
      const { struct } = type.pointer as { struct: keyof Structs };
      this.#setScalar("u32", at, this.write(struct, value as never));
    } else if ("struct" in type) {
      for (const [name, offset, member] of layoutOf(type.struct).fields) {
        this.#set(member, at + offset, (value as Record<string, unknown>)[name]);
      }
    } else {
      const items = value as unknown[] | Uint8Array;
      const first = Array.isArray(items) ? this.#allocateZeroed(items.length * type.stride) : this.copy(items);
      if (Array.isArray(items)) {
        for (const [index, item] of items.entries()) this.#set(type.array, first + index * type.stride, item);
      }
      this.#setScalar("u32", at - 4, items.length);
      this.#setScalar("u32", at, first);
    }
  }

  #setScalar(type: Scalar, at: number, value: unknown): void {
    let number = value as number;
    if (type === "handle") number = this.lend(value as object);
    if (type === "text") number = this.text(value as string);
    const data = this.#data;
    if (type === "bool") data.setUint8(at, value ? 1 : 0);
    else if (type === "f32") data.setFloat32(at, number, true);
    else if (type === "f64") data.setFloat64(at, number, true);
    else if (type === "u64") data.setBigUint64(at, BigInt(Math.floor(number)), true);
    else data.setUint32(at, number, true);
  }
}
