import { starterName } from "../catalog.ts";
import { fromFragment, templateFragment } from "./link.ts";
import { OpenProject } from "./open-project.ts";
import { copyName, newProject, type Project } from "./project.ts";
import { deleteProject, describeStorageError, listProjects, loadProject, type Version } from "./store.ts";

export type SaveState = { kind: "unedited" | "saving" | "saved" } | { kind: "failed"; reason: string };

interface Listener {
  opened(project: Project): void;
  edited(project: Project): void;
  saveStateChanged(state: SaveState): void;
  /** Another tab had changed the project, so this tab's edits went to a copy. */
  copied(project: Project): void;
  failedToOpen(reason: string): void;
}

const projectPrefix = "#project=";

export const projectFragment = (id: string) => projectPrefix + id;

/** Which project is open. The page's URL says so too, which makes reloading, Back and Forward work. */
export class Workspace {
  readonly #listener: Listener;
  /** Projects that were left before they could be saved stay here, so that returning to one finds its edits. */
  readonly #unsaved = new Set<OpenProject>();
  #current = this.#track(newProject("effect", ""));
  #hasOpened = false;
  #navigation = 0;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("hashchange", () => void this.#openUrl());
    addEventListener("beforeunload", (event) => {
      if ([...this.#unsaved].some(({ isAtRisk }) => isAtRisk)) event.preventDefault();
    });
    void this.#openUrl();
  }

  get project(): Project {
    return this.#current.project;
  }

  get id(): string | undefined {
    return this.#current.id;
  }

  /** Every change to the open project goes through here. The first makes it a stored project. */
  edit(change: Partial<Project>): void {
    const isFirst = this.id === undefined;
    const id = this.#current.edit(change);
    if (isFirst) history.replaceState(null, "", projectFragment(id));
    this.#unsaved.add(this.#current);
    this.#listener.edited(this.project);
    this.#reportSaveState();
  }

  async navigate(fragment: string): Promise<void> {
    if (!(await this.#mayLeave())) return;
    if (fragment !== location.hash) history.pushState(null, "", fragment);
    await this.#openUrl();
  }

  /** Stores it as a new project, and opens that. */
  async import(project: Project): Promise<void> {
    if (!(await this.#mayLeave())) return;
    const opened = this.#track(project);
    history.pushState(null, "", projectFragment(opened.edit({})));
    this.#unsaved.add(opened);
    this.#navigation += 1;
    this.#show(opened);
  }

  async rename(id: string, name: string): Promise<void> {
    if (id !== this.id) return this.#saveInBackground(await this.#load(id), { name });
    this.edit({ name });
    await this.#current.save();
  }

  async duplicate(id: string): Promise<void> {
    const { project } = id === this.id ? this.#current : await this.#load(id);
    await this.#saveInBackground(this.#track(project), { name: copyName(project.name) });
  }

  async delete(id: string): Promise<void> {
    await this.#current.save();
    await deleteProject(id);
    for (const each of this.#unsaved) if (each.id === id) this.#unsaved.delete(each);
    // There may be room now.
    if (id !== this.id) return this.#current.save();
    history.replaceState(null, "", location.pathname + location.search);
    await this.#openUrl();
  }

  async #saveInBackground(opened: OpenProject, change: Partial<Project>): Promise<void> {
    opened.edit(change);
    await opened.save();
    if (opened.failure) throw new Error(opened.failure);
  }

  async #mayLeave(): Promise<boolean> {
    await this.#current.save();
    const { failure } = this.#current;
    return !failure || confirm(`${failure} “${this.project.name}” is not saved. Leave it without downloading it?`);
  }

  #track(project: Project, stored?: { id: string; version: Version }): OpenProject {
    const onSaveEnded = (wasCopied: boolean) => {
      if (opened.isSaved) this.#unsaved.delete(opened);
      if (opened !== this.#current) return;
      this.#reportSaveState();
      if (!wasCopied || opened.id === undefined) return;
      history.replaceState(null, "", projectFragment(opened.id));
      this.#listener.edited(opened.project);
      this.#listener.copied(opened.project);
    };
    const opened = new OpenProject(project, onSaveEnded, stored);
    return opened;
  }

  async #load(id: string): Promise<OpenProject> {
    const unsaved = [...this.#unsaved].find((each) => each.id === id);
    if (unsaved) return unsaved;
    const loaded = await loadProject(id).catch((cause: unknown) => {
      throw new Error(`${describeStorageError(cause)} The project cannot be read.`, { cause });
    });
    if (!loaded)
      throw new Error("This project was deleted, or is kept in another browser. To send one, use Share or Download.");
    return this.#track(loaded.project, { id, version: loaded.version });
  }

  async #resolve(fragment: string): Promise<OpenProject> {
    if (fragment.startsWith(projectPrefix)) return this.#load(fragment.slice(projectPrefix.length));
    return this.#track(await fromFragment(fragment));
  }

  /** A URL with no fragment opens the latest project. */
  async #openUrl(): Promise<void> {
    const navigation = ++this.#navigation;
    try {
      let fragment = location.hash;
      if (fragment === "") {
        const [latest] = await listProjects().catch(() => []);
        fragment = latest ? projectFragment(latest.id) : templateFragment(starterName);
      }
      const opened = await this.#resolve(fragment);
      if (navigation !== this.#navigation) return;
      if (fragment !== location.hash) history.replaceState(null, "", fragment);
      this.#show(opened);
    } catch (error) {
      if (navigation !== this.#navigation) return;
      if (!this.#hasOpened) this.#show(await this.#resolve(templateFragment(starterName)));
      else if (this.id !== undefined) history.replaceState(null, "", projectFragment(this.id));
      this.#listener.failedToOpen((error as Error).message);
    }
  }

  #show(opened: OpenProject): void {
    this.#current = opened;
    this.#hasOpened = true;
    this.#listener.opened(opened.project);
    this.#reportSaveState();
  }

  #reportSaveState(): void {
    const { id, failure, isSaved } = this.#current;
    if (failure) this.#listener.saveStateChanged({ kind: "failed", reason: failure });
    else this.#listener.saveStateChanged({ kind: id === undefined ? "unedited" : isSaved ? "saved" : "saving" });
  }
}
