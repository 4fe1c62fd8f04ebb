// The projects that are kept in this browser.
//
// They are in IndexedDB, whose writes are asynchronous and can be dropped when a page closes. So each draft first goes
// to a write-ahead log in localStorage, which is synchronous, and which is replayed before any read.
//
// Tabs use optimistic concurrency control: a draft of a project that another tab has since changed is saved as a copy.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { copyName, type Project } from "./project.ts";

type Content = Omit<Project, "files">;

export interface Version {
  /** Unique to one opening of a project in one tab. */
  writer: string;
  /** Counts that writer's edits, so that saving a draft twice, or late, changes nothing. */
  sequence: number;
}

export interface StoredProject extends Version {
  id: string;
  modified: number;
  content: Content;
}

export interface Draft extends StoredProject {
  /** What its writer opened. */
  base: Version | undefined;
}

interface Schema extends DBSchema {
  projects: { key: string; value: StoredProject };
  /** Apart from the rest, so that a keystroke does not write them again. */
  files: { key: string; value: Project["files"] };
}

const logPrefix = "mote-draft-";

export const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join();

const isSameVersion = (a: Version, b: Version | undefined) => a.writer === b?.writer && a.sequence === b.sequence;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= openDB<Schema>("mote-playground", 1, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("files");
    },
    // As when the user clears the site's data.
    terminated: () => (connection = undefined),
  }));
}

/** False if localStorage is full or blocked. */
export function logDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(logPrefix + draft.writer, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

function loggedDrafts(): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(logPrefix));
    return keys.flatMap((key) => (JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null) ?? []);
  } catch {
    return [];
  }
}

/**
 * Gives what was stored, whose `id` is a new one if the draft was saved as a copy. `changedFiles` is called with
 * whether the project is new to the store, and gives undefined to keep the files that are stored.
 */
export async function saveDraft(
  { base, ...draft }: Draft,
  changedFiles: (isNew: boolean) => Project["files"] | undefined = () => undefined,
): Promise<StoredProject> {
  const transaction = (await connect()).transaction(["projects", "files"], "readwrite");
  const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
  const write = async () => {
    const original = await projects.get(draft.id);
    const isConflict = original && original.writer !== draft.writer && !isSameVersion(original, base);
    const content = { ...draft.content, name: copyName(draft.content.name) };
    const record = isConflict ? { ...draft, id: draft.writer, content } : draft;
    const stored = isConflict ? await projects.get(record.id) : original;
    const newFiles = changedFiles(!stored || Boolean(isConflict)) ?? (stored ? undefined : await files.get(draft.id));
    if (newFiles) await files.put(newFiles, record.id);
    if (stored?.writer !== draft.writer || stored.sequence < draft.sequence) await projects.put(record);
    return record;
  };
  const [record] = await Promise.all([write(), transaction.done]);
  if (loggedDrafts().some((logged) => logged.writer === draft.writer && logged.sequence <= draft.sequence))
    localStorage.removeItem(logPrefix + draft.writer);
  return record;
}

async function upToDate(): Promise<IDBPDatabase<Schema>> {
  // A draft that does not fit stays in the log, and must not keep the user from deleting projects to make room.
  for (const draft of loggedDrafts()) await saveDraft(draft).catch(() => undefined);
  return connect();
}

/** The latest first. */
export async function listProjects(): Promise<StoredProject[]> {
  return (await (await upToDate()).getAll("projects")).sort((a, b) => b.modified - a.modified);
}

export async function loadProject(id: string): Promise<{ project: Project; version: Version } | undefined> {
  const transaction = (await upToDate()).transaction(["projects", "files"]);
  const [stored, files = {}] = await Promise.all([
    transaction.objectStore("projects").get(id),
    transaction.objectStore("files").get(id),
  ]);
  if (!stored) return undefined;
  // Copies in memory stay readable whatever another tab does to the stored ones.
  const copies = Object.entries(files).map(
    async ([path, file]) => [path, new Blob([await file.arrayBuffer()])] as const,
  );
  return {
    project: { ...stored.content, files: Object.fromEntries(await Promise.all(copies)) },
    version: { writer: stored.writer, sequence: stored.sequence },
  };
}

export async function deleteProject(id: string): Promise<void> {
  for (const { writer } of loggedDrafts().filter((draft) => draft.id === id))
    localStorage.removeItem(logPrefix + writer);
  const transaction = (await connect()).transaction(["projects", "files"], "readwrite");
  await Promise.all([
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("files").delete(id),
    transaction.done,
  ]);
}

export function describeStorageError(error: unknown): string {
  return (error as Error | undefined)?.name === "QuotaExceededError"
    ? "This browser’s storage is full."
    : "This browser’s storage is blocked, or has failed.";
}
