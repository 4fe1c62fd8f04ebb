// Reading and writing ZIP archives.
import { unzipSync, zipSync, type UnzipFileInfo, type Zippable } from "fflate";
import { SizeLimit } from "./limits.ts";
import { isInside, isMetadata, normalizePath } from "./paths.ts";

const isCompressed = (path: string) => /\.(png|jpe?g|webp|avif|woff2?)$/i.test(path);

// Info-ZIP converts the names of entries that were made on DOS, even if they are marked as UTF-8.
const unixFile = { os: 3, attrs: 0o100644 << 16 };

export async function zip(files: [path: string, content: Blob | string][]): Promise<Blob> {
  const entries: Zippable = {};
  for (const [path, content] of files) {
    const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
    // This blocks the page, since fflate's workers are against its policy. So large files are only stored.
    entries[path] = [bytes, { ...unixFile, level: isCompressed(path) || bytes.length > 2 ** 24 ? 0 : 6 }];
  }
  return new Blob([zipSync(entries)], { type: "application/zip" });
}

/** Rejects with a message for the user. */
export async function unzip(archive: File): Promise<Map<string, Blob>> {
  new SizeLimit().add(archive.name, archive.size);
  const bytes = new Uint8Array(await archive.arrayBuffer());
  const damaged = `${archive.name} is damaged, encrypted, or not a ZIP archive.`;
  const read = (filter: (entry: UnzipFileInfo) => boolean) => {
    try {
      // macOS writes names in UTF-8 without setting the flag that says so.
      return unzipSync(bytes, { filter, filenameDecoder: (name) => new TextDecoder().decode(name) });
    } catch (cause) {
      throw new Error(damaged, { cause });
    }
  };
  const isWanted = ({ name }: UnzipFileInfo) => !/[/\\]$/.test(name) && !isMetadata(normalizePath(name));

  // The first pass reads only the directory.
  const entries: UnzipFileInfo[] = [];
  read((entry) => {
    entries.push(entry);
    return false;
  });
  const limit = new SizeLimit();
  for (const { name, size, originalSize } of entries.filter(isWanted)) {
    if (!isInside(name)) throw new Error(`${archive.name} has a path that leads outside it: ${name}`);
    // Deflate adds very little to what it cannot compress, so such an entry understates its size.
    if (size > 1.2 * originalSize + 1024) throw new Error(damaged);
    limit.add(name, Math.max(size, originalSize));
  }
  return new Map(Object.entries(read(isWanted)).map(([name, content]) => [normalizePath(name), new Blob([content])]));
}
