const maxFiles = 1000;
const maxBytes = 256 * 2 ** 20;
const maxTextBytes = 2 ** 20;

/** Counts files by their stated sizes, so that too many or too large are refused before any is read. */
export class SizeLimit {
  #files = 0;
  #bytes = 0;

  add(path: string, bytes: number): void {
    if (/\.(toml|wgsl)$/i.test(path) && bytes > maxTextBytes)
      throw new Error(`${path} is too large: an effect or a module can have at most ${maxTextBytes / 2 ** 20} MiB.`);
    if ((this.#bytes += bytes) > maxBytes)
      throw new Error(`${path} is too large: a project’s files can have at most ${maxBytes / 2 ** 20} MiB in all.`);
    if (++this.#files > maxFiles) throw new Error(`There are too many files: a project can have at most ${maxFiles}.`);
  }
}
