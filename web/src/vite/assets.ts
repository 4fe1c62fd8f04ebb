import fs from "node:fs/promises";
import path from "node:path";
import { normalizePath } from "vite";

export interface Asset {
  /** Absolute. */
  file: string;
  bytes: Buffer;
}

/** Reads an effect's files from disk, and records which those are. */
export class Assets {
  /** By the paths that the effect uses. */
  readonly found = new Map<string, Asset>();
  /** Absolute paths, with those of the files that are missing. */
  readonly requested = new Set<string>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async read(name: string, limit: number): Promise<Blob> {
    const file = normalizePath(path.resolve(this.#folder, name));
    this.requested.add(file);
    const stats = await fs.stat(file).catch(() => undefined);
    if (!stats?.isFile()) throw new Error("there is no such file");
    if (stats.size > limit) throw new Error(`it is past the limit of ${limit / 2 ** 20} MiB`);
    const bytes = await fs.readFile(file);
    this.found.set(name, { file, bytes });
    return new Blob([bytes]);
  }
}
