// A project as a URL's fragment, which browsers send to no server: #effect=NAME, or #code= and gzipped JSON.
import { fromBase64, toBase64 } from "./base64.ts";
import { catalog } from "./catalog.ts";
import { projectOf, type Project } from "./project.ts";

const maxBytes = 2 ** 20;

class TooLargeError extends Error {
  override message = "This effect is too large for a link, which holds at most 1 MiB of text.";
}

export const shippedFragment = (name: string) => `#effect=${encodeURIComponent(name)}`;

export async function toFragment(project: Project): Promise<string> {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > maxBytes) throw new TooLargeError();
  // Unlike raw deflate, gzip has a checksum, so a corrupted link is detected instead of opening a different effect.
  const compressed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  return `#code=${toBase64(new Uint8Array(compressed))}`;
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

function validateProject(json: unknown): Project {
  const { name, text, modules } = json as Record<string, unknown>;
  const entries = Object.entries(modules as object);
  if (typeof name !== "string" || typeof text !== "string" || entries.some(([, code]) => typeof code !== "string"))
    throw new TypeError("not a project");
  return { name: /^[\w-]{1,64}$/.test(name) ? name : "effect", text, modules: Object.fromEntries(entries) };
}

/** An empty fragment gives the gallery's first effect. Rejects with a message for the user. */
export async function fromFragment(fragment: string): Promise<Project> {
  const shipped = catalog.effects.find(({ name }) => fragment === "" || fragment === shippedFragment(name));
  if (shipped) return projectOf(shipped);
  if (!fragment.startsWith("#code=")) throw new Error("This link names no effect in the gallery.");
  try {
    return validateProject(await decompress(fragment.slice("#code=".length)));
  } catch (cause) {
    if (cause instanceof TooLargeError) throw cause;
    throw new Error("This link is damaged. It may have been cut short when it was copied.", { cause });
  }
}
