// The files that the user drops or chooses, by their paths. A folder's files have its name before theirs.
import { make } from "../dom.ts";
import { SizeLimit } from "./limits.ts";
import { isMetadata, normalizePath } from "./paths.ts";

export type Picked = Map<string, File>;

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
  const path = normalizePath(entry.fullPath.slice(1));
  if (isMetadata(path)) return;
  if (entry.isFile) {
    yield [path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const child of batch) yield* filesUnder(child);
}

/** Call it during the drop event, after which the transfer is empty. */
export async function droppedFiles(transfer: DataTransfer): Promise<Picked> {
  // A picture that is dragged from another page is a file with no entry.
  const items = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  const picked: Picked = new Map();
  const limit = new SizeLimit();
  for (const item of items) {
    const files = item instanceof File ? [[normalizePath(item.name), item] as const] : filesUnder(item);
    for await (const [path, file] of files) {
      limit.add(path, file.size);
      picked.set(path, file);
    }
  }
  return picked;
}

export function chooseFiles(options: { accept?: string; webkitdirectory?: boolean }, onPick: (picked: Picked) => void) {
  const input = make("input", { type: "file", multiple: true, ...options });
  input.onchange = () => {
    const files = Array.from(
      input.files ?? [],
      (file) => [normalizePath(file.webkitRelativePath || file.name), file] as const,
    );
    onPick(new Map(files.filter(([path]) => !isMetadata(path))));
  };
  input.click();
}
