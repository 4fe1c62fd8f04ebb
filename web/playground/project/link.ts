// A project as a URL's fragment, which browsers send to no server: #effect=NAME, #template=NAME, or #code= and gzipped
// JSON. The JSON has `name`, `text` and `modules`, and may have `params`, and `files` in base64.
import { fromBase64, toBase64 } from "../base64.ts";
import { catalog } from "../catalog.ts";
import { isInside } from "../files/paths.ts";
import { usedFiles } from "./check.ts";
import { cleanName, modulesOf, newProject, type ParamValues, type Project } from "./project.ts";

const maxBytes = 2 ** 20;

class TooLargeError extends Error {
  override message = "This effect is too large for a link, which holds at most 1 MiB.";
}

export const effectFragment = (name: string) => `#effect=${encodeURIComponent(name)}`;
export const templateFragment = (name: string) => `#template=${encodeURIComponent(name)}`;

const jsonOf = (value: unknown) => new Blob([JSON.stringify(value)]);

/** `omitted` are the user's own files that the effect uses and that do not fit. The smallest go in first. */
export async function toFragment(project: Project): Promise<{ fragment: string; omitted: string[] }> {
  const { name, text, params } = project;
  const linked = { name, text, modules: modulesOf(project), params, files: {} };
  let room = maxBytes - jsonOf(linked).size;
  if (room < 0) throw new TooLargeError();

  const own = Object.entries(project.files).sort(([, a], [, b]) => a.size - b.size);
  const used = own.length > 0 ? await usedFiles(project) : {};
  const omitted: string[] = [];
  for (const [path, file] of own.filter(([each]) => Object.hasOwn(used, each))) {
    room -= jsonOf({ [path]: "" }).size + Math.ceil((4 * file.size) / 3);
    if (room < 0) omitted.push(path);
    else linked.files = { ...linked.files, [path]: toBase64(new Uint8Array(await file.arrayBuffer())) };
  }

  // Unlike raw deflate, gzip has a checksum, so a corrupted link is detected instead of opening a different effect.
  const compressed = new Response(jsonOf(linked).stream().pipeThrough(new CompressionStream("gzip")));
  return { fragment: `#code=${toBase64(new Uint8Array(await compressed.arrayBuffer()))}`, omitted };
}

async function decompress(code: string): Promise<unknown> {
  const reader = fromBase64(code).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if ((size += read.value.length) > maxBytes) {
      await reader.cancel();
      throw new TooLargeError();
    }
    chunks.push(read.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

const isString = (value: unknown) => typeof value === "string";

function isParamValue(value: unknown): value is ParamValues[string] {
  if (isString(value)) return /^#([\da-f]{6}|[\da-f]{8})$/i.test(value);
  return Array.isArray(value) && value.length <= 4 && value.every(Number.isFinite);
}

function entriesOf<Value>(record: unknown, isValid: (value: unknown) => value is Value): [string, Value][] {
  return Object.entries(record as Record<string, unknown>).map(([key, value]) => {
    if (!isValid(value)) throw new TypeError("not a project");
    return [key, value];
  });
}

function validateProject(json: unknown): Project {
  const { name, text, modules, params = {}, files = {} } = json as Record<string, unknown>;
  const encoded = entriesOf(files, isString);
  if (!isString(name) || !isString(text) || !encoded.every(([path]) => isInside(path)))
    throw new TypeError("not a project");
  return {
    name: cleanName(name) === name ? name : "effect",
    text,
    modules: Object.fromEntries(entriesOf(modules, isString)),
    params: Object.fromEntries(entriesOf(params, isParamValue)),
    files: Object.fromEntries(encoded.map(([path, base64]) => [path, fromBase64(base64)])),
  };
}

/** Rejects with a message for the user. */
export async function fromFragment(fragment: string): Promise<Project> {
  const shipped =
    catalog.effects.find(({ name }) => fragment === effectFragment(name)) ??
    catalog.templates.find(({ name }) => fragment === templateFragment(name));
  if (shipped) return newProject(shipped.name, shipped.text);
  if (!fragment.startsWith("#code=")) throw new Error("This link names no effect in the gallery.");
  try {
    return validateProject(await decompress(fragment.slice("#code=".length)));
  } catch (cause) {
    if (cause instanceof TooLargeError) throw cause;
    throw new Error("This link is damaged. It may have been cut short when it was copied.", { cause });
  }
}
