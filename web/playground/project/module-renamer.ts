import { codeOf, listedModules, moduleName, without, type Project } from "./project.ts";

interface Rename {
  /** The module as it was before the first keystroke. A half-typed name may be invalid, or another function's. */
  original: { path: string; code: string };
  current: { path: string; code: string };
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
    if (this.#rename) {
      const { path, code } = this.#rename.current;
      const staysListed = before.includes(path) && path !== from;
      if (staysListed || codeOf(project, path) !== code) this.finish();
    }
    const code = from === undefined ? undefined : codeOf(project, from);
    if (from !== undefined && code !== undefined)
      this.#rename ??= { original: { path: from, code }, current: { path: from, code } };

    const [to] = added;
    if (!this.#rename || to === undefined) return project.modules;
    const { original, current } = this.#rename;
    if (to !== original.path && codeOf(project, to) !== undefined) return project.modules;
    const renamed = renameFunction(original.code, moduleName(original.path), moduleName(to));
    this.#rename.current = { path: to, code: renamed };
    return { ...without(project.modules, current.path), [to]: renamed };
  }
}
