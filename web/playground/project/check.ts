// A project's problems, and the files that it uses. Neither needs WebGPU.
import { check } from "../../src/check.ts";
import type { Problem } from "../../src/index.ts";
import { availableFiles, effectFile, modulesOf, textsOf, type Project } from "./project.ts";

export async function checkProject(project: Project): Promise<{ problems: Problem[]; read: Set<string> }> {
  const available = new Map(Object.entries(availableFiles(project)));
  const read = new Set<string>();
  const fetch = (path: string) => {
    const file = available.get(path);
    if (file === undefined) return Promise.reject(new Error("there is no such file"));
    read.add(path);
    return Promise.resolve(typeof file === "string" ? new Blob([file]) : file);
  };
  return { problems: await check(effectFile(project), project.text, fetch, []), read };
}

/** By path: the project's modules, the files that it names, and the side files of its models. */
export async function usedFiles(project: Project): Promise<Record<string, Blob | string>> {
  // The checker is a chunk, which cannot be fetched offline. That must not keep the user from saving their work.
  const checked = await checkProject(project).catch(() => undefined);
  const modules = modulesOf(project);
  const texts = textsOf(project).map(([, text]) => text);
  const isQuoted = (path: string) => texts.some((text) => text.includes(`"${path}`) || text.includes(`'${path}`));
  // A check that fails may stop before it reads a file, and any of the user's own may be a model's side file.
  const mayBeUsed = (path: string) => isQuoted(path) || Object.hasOwn(project.files, path);
  const isComplete = checked?.problems.length === 0;
  const used = Object.entries(availableFiles(project)).filter(
    ([path]) => Object.hasOwn(modules, path) || checked?.read.has(path) === true || (!isComplete && mayBeUsed(path)),
  );
  return { ...(isComplete ? {} : project.modules), ...Object.fromEntries(used) };
}
