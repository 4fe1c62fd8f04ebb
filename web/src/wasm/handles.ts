/** The numbers by which C knows WebGPU's objects, and how many references it holds to each. */
export class Handles {
  readonly #entries: ({ object: object; references: number } | undefined)[] = [undefined];
  readonly #numbers = new Map<object, number>();
  readonly #vacant: number[] = [];

  /** Adds a reference. An object keeps its number for as long as it has any, which C relies on to know it again. */
  hold(object: object): number {
    const number = this.#numbers.get(object) ?? this.#vacant.pop() ?? this.#entries.length;
    this.#numbers.set(object, number);
    (this.#entries[number] ??= { object, references: 0 }).references += 1;
    return number;
  }

  get(number: number): object {
    const entry = this.#entries[number];
    if (!entry) throw new Error(`mote: no WebGPU object has the number ${number}`);
    return entry.object;
  }

  /** Gives the object if that was its last reference. */
  release(number: number): object | undefined {
    const entry = this.#entries[number];
    if (!entry || --entry.references > 0) return undefined;
    this.#entries[number] = undefined;
    this.#numbers.delete(entry.object);
    this.#vacant.push(number);
    return entry.object;
  }
}
