import { codeOf, listedModules, moduleName, without, type Project } from "./project.ts";

interface Rename {
  /** The module as it was before the first keystroke. A half-typed name may be invalid, or another function's. */
  original: { path: string; code: string };
  /** Where the code is now. */
  path: string;
}

function renameFunction(code: string, from: string, to: string): string {
  return code.replace(/^([ \t]*fn\s+)([^\s(]+)/gm, (whole, start: string, name) =>
    name === from ? start + to : whole,
  );
}

/** Moves a module's code, and renames its function, as its path is retyped in the effect's text. */
export class ModuleRenamer {
  #rename: Rename | undefined;

  /** A module that is listed after this is a new one, and not the one that was last unlisted. */
  finish(): void {
    this.#rename = undefined;
  }

  /** The project's modules, once its text is `text`. */
  modulesAfter(project: Project, text: string): Project["modules"] {
    const [before, after] = [listedModules(project.text), listedModules(text)];
    const removed = before.filter((path) => !after.includes(path));
    const added = after.filter((path) => !before.includes(path));
    if (removed.length > 1 || added.length > 1) {
      this.finish();
      return project.modules;
    }

    const [from] = removed;
    if (this.#rename && before.includes(this.#rename.path) && this.#rename.path !== from) this.finish();
    const code = from === undefined ? undefined : codeOf(project, from);
    if (from !== undefined && code !== undefined) this.#rename ??= { original: { path: from, code }, path: from };

    const [to] = added;
    if (!this.#rename || to === undefined) return project.modules;
    const { original, path } = this.#rename;
    if (to !== original.path && codeOf(project, to) !== undefined) return project.modules;
    this.#rename.path = to;
    const renamed = renameFunction(original.code, moduleName(original.path), moduleName(to));
    return { ...without(project.modules, path), [to]: renamed };
  }
}
