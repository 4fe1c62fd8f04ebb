import { catalog, shippedAssets } from "../catalog.ts";
import { byId, make } from "../dom.ts";
import { notify } from "../notice.ts";
import { isModule, listedModules, without, type Project } from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { pathDragType } from "./drop.ts";
import { withFiles } from "./import.ts";
import { baseName, extensionOf, imageType, isModel } from "./paths.ts";
import { chooseFiles, type Picked } from "./pick.ts";

const shippedPaths = [
  ...Object.keys(shippedAssets),
  // The others paint the shipped sprites.
  ...Object.keys(catalog.modules).filter((path) => path.startsWith("modules/")),
];

const ownPaths = ({ files, modules }: Project) => [...Object.keys(files), ...Object.keys(modules)].sort();

function newModulePath({ text, modules }: Project): string {
  const taken = [...listedModules(text), ...Object.keys(modules)];
  let path = "swirl.wgsl";
  for (let number = 2; taken.includes(path); number++) path = `swirl${number}.wgsl`;
  return path;
}

/** The list of the files that the effect can name, where the user adds and removes their own. */
export class FilePanel {
  readonly #workspace: Workspace;
  readonly #onSelect: (path: string) => void;
  readonly #panel = byId("file-panel", HTMLElement);
  readonly #toggle = byId("toggle-files", HTMLButtonElement);
  #shown: { files: Project["files"]; paths: string } | undefined;
  #thumbnailUrls: string[] = [];

  /** `onSelect` is given a file that is clicked, and `onPick` those that are chosen from the disk. */
  constructor(workspace: Workspace, onSelect: (path: string) => void, onPick: (picked: Picked) => void) {
    this.#workspace = workspace;
    this.#onSelect = onSelect;
    this.#toggle.onclick = () => this.#setOpen(this.#toggle.ariaExpanded !== "true");
    byId("add-files", HTMLButtonElement).onclick = () => chooseFiles({}, onPick);
    byId("add-module", HTMLButtonElement).onclick = () => onSelect(newModulePath(workspace.project));
    byId("add-folder", HTMLButtonElement).onclick = () => chooseFiles({ webkitdirectory: true }, onPick);
  }

  /** Gives the path that the text would name: a model's, if they are a model and its side files. */
  async add(picked: Picked): Promise<string | undefined> {
    const paths = [...picked.keys()];
    if (paths.length === 0) throw new Error("There are no files to add.");
    const before = this.#workspace.project;
    const added = await withFiles({ ...before, modules: {} }, picked);
    // Reading takes time, in which the user may have edited a module, or opened another project.
    const { files, modules } = this.#workspace.project;
    if (files !== before.files) throw new Error("The project changed while the files were read. Add them again.");
    this.#workspace.edit({ files: added.files, modules: { ...modules, ...added.modules } });
    this.#setOpen(true);
    this.#panel.scrollTo(0, 0);

    const replaced = paths.filter((path) => ownPaths(before).includes(path));
    if (replaced.length > 0) this.#offerUndo(`Replaced ${replaced.join(", ")}.`, before, replaced);
    return paths.find(isModel) ?? paths.find(imageType) ?? paths[0];
  }

  /** Call it when the project changes. */
  refresh(): void {
    if (this.#panel.hidden) return;
    const { project } = this.#workspace;
    const own = ownPaths(project);
    if (this.#shown?.files === project.files && this.#shown.paths === own.join()) return;
    this.#shown = { files: project.files, paths: own.join() };

    for (const url of this.#thumbnailUrls.splice(0)) URL.revokeObjectURL(url);
    const ownItems = own.map((path) => {
      const ariaLabel = `Remove ${path}`;
      const remove = make("button", { className: "remove", ariaLabel, onclick: () => this.#remove(path) }, "×");
      return make("li", {}, this.#tile(path, project.files[path]), remove);
    });
    const shippedItems = shippedPaths
      .filter((path) => !own.includes(path))
      .map((path) => make("li", {}, this.#tile(path, shippedAssets[path])));
    byId("own-files", HTMLElement).replaceChildren(...ownItems);
    byId("shipped-files", HTMLElement).replaceChildren(...shippedItems);
  }

  #setOpen(isOpen: boolean): void {
    this.#panel.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
    this.refresh();
  }

  #tile(path: string, file: Blob | undefined): HTMLElement {
    const type = imageType(path);
    let thumbnail: HTMLElement = make("div", {}, extensionOf(path));
    if (file && type) {
      const src = URL.createObjectURL(new Blob([file], { type }));
      this.#thumbnailUrls.push(src);
      thumbnail = make("img", { loading: "lazy", src, alt: "", draggable: false });
    }
    const actions = {
      onclick: () => this.#onSelect(path),
      ondragstart: (event: DragEvent) => event.dataTransfer?.setData(pathDragType, path),
    };
    const label = make("span", {}, baseName(path));
    return make("button", { title: path, ariaLabel: path, draggable: true, ...actions }, thumbnail, label);
  }

  #remove(path: string): void {
    const before = this.#workspace.project;
    const { modules, files } = before;
    // A listed module always has code, so this one would silently become the sample.
    if (listedModules(before.text).includes(path)) {
      notify(`The effect uses ${path}. Take it out of “modules” in the text first.`);
      return;
    }
    this.#workspace.edit(isModule(path) ? { modules: without(modules, path) } : { files: without(files, path) });
    byId("add-files", HTMLButtonElement).focus();
    this.#offerUndo(`Removed ${path}.`, before, [path]);
  }

  #offerUndo(message: string, before: Project, paths: string[]): void {
    const earlier = <Value>(record: Record<string, Value>) =>
      Object.fromEntries(Object.entries(record).filter(([path]) => paths.includes(path)));
    const run = () => {
      const { files, modules } = this.#workspace.project;
      this.#workspace.edit({
        files: { ...files, ...earlier(before.files) },
        modules: { ...modules, ...earlier(before.modules) },
      });
    };
    notify(message, { label: "Undo", run });
  }
}
