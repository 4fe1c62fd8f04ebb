// Turns files from the user's disk into a project, or into additions to one.
import { shippedAssets } from "../catalog.ts";
import { cleanName, isModule, newProject, type Project } from "../project/project.ts";
import { unzip } from "./archive.ts";
import { SizeLimit } from "./limits.ts";
import { baseName, extensionOf } from "./paths.ts";

type Files = ReadonlyMap<string, Blob>;

/** The editor has only line feeds, and no byte order mark, which `text` drops. */
const readText = async (file: Blob) => (await file.text()).replaceAll("\r\n", "\n");

/** The project's modules and files with these added. Rejects, before reading any, if they would be too large. */
export async function withFiles(project: Project, added: Files): Promise<Pick<Project, "modules" | "files">> {
  const limit = new SizeLimit();
  for (const [path, { size }] of new Map([...Object.entries(project.files), ...added])) limit.add(path, size);
  let { modules, files } = project;
  for (const [path, file] of added) {
    if (isModule(path)) modules = { ...modules, [path]: await readText(file) };
    // A File becomes unreadable when the file on disk changes.
    else files = { ...files, [path]: new Blob([await file.arrayBuffer()]) };
  }
  return { modules, files };
}

async function isShipped(path: string, file: Blob): Promise<boolean> {
  const shipped = shippedAssets[path];
  if (shipped?.size !== file.size) return false;
  const [ours, theirs] = [new Uint8Array(await shipped.arrayBuffer()), new Uint8Array(await file.arrayBuffer())];
  return ours.every((byte, index) => byte === theirs[index]);
}

/** The effects at the root, or else in the one top folder that holds everything. */
function findEffects(files: Files): [path: string, file: Blob][] {
  const tops = new Set([...files.keys()].map((path) => path.slice(0, path.indexOf("/") + 1)));
  const [root] = tops.size === 1 ? tops : [""];
  return [...files].filter(([path]) => extensionOf(path) === "toml" && path === `${root}${baseName(path)}`);
}

async function projectIn(files: Files): Promise<Project | undefined> {
  const effects = findEffects(files);
  if (effects.length > 1) throw new Error(`There are ${effects.length} .toml files, and a project has one.`);
  if (!effects[0]) return undefined;
  const [effectPath, effect] = effects[0];
  new SizeLimit().add(effectPath, effect.size);
  const own = new Map<string, Blob>();
  for (const [fullPath, file] of files) {
    const path = fullPath.slice(effectPath.lastIndexOf("/") + 1);
    // A copy of a shipped file would take up a link's room.
    if (file !== effect && !(await isShipped(path, file))) own.set(path, file);
  }
  const project = newProject(cleanName(baseName(effectPath).slice(0, -".toml".length)), await readText(effect));
  return { ...project, ...(await withFiles(project, own)) };
}

/** The project that they are, if they are an archive or have an effect among them. Rejects with a message. */
export async function readProject(files: ReadonlyMap<string, File>): Promise<Project | undefined> {
  const [only] = files.size === 1 ? files.values() : [];
  if (!only || extensionOf(only.name) !== "zip") return projectIn(files);
  const project = await projectIn(await unzip(only));
  if (!project) throw new Error(`${only.name} has no .toml file at its top. To add its files, unzip it and drop them.`);
  return project;
}
