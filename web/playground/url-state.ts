import { fromFragment, toFragment } from "./link.ts";
import { notify, notifyFailure } from "./notice.ts";
import type { Project } from "./project.ts";

// Browsers refuse a page that changes its address more than about three times a second.
const saveMilliseconds = 400;

interface Listener {
  opened(project: Project): void;
  refused(reason: string): void;
}

/** Keeps the work in the page's address, so that a reload finds it there and Back returns to it. */
export class Address {
  readonly #listener: Listener;
  #unsaved: Project | undefined;
  #isSaveDue = false;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("hashchange", () => void this.#open());
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved) event.preventDefault();
    });
    void this.#open();
  }

  keep(project: Project): void {
    this.#unsaved = project;
    if (this.#isSaveDue) return;
    this.#isSaveDue = true;
    setTimeout(() => {
      this.#isSaveDue = false;
      this.#save().catch(notifyFailure);
    }, saveMilliseconds);
  }

  async go(fragment: string): Promise<void> {
    try {
      await this.#save();
    } catch (error) {
      if (!confirm(`${(error as Error).message} Leave it, and lose your edits?`)) return;
    }
    if (location.hash.startsWith("#code=")) notify("Your browser’s Back button returns to the effect that you left.");
    location.hash = fragment;
  }

  async #save(): Promise<void> {
    const project = this.#unsaved;
    if (!project) return;
    const fragment = await toFragment(project);
    if (this.#unsaved !== project) return;
    history.replaceState(null, "", fragment);
    this.#unsaved = undefined;
  }

  async #open(): Promise<void> {
    const fragment = location.hash;
    this.#unsaved = undefined;
    try {
      const project = await fromFragment(fragment);
      if (location.hash === fragment) this.#listener.opened(project);
    } catch (error) {
      this.#listener.refused((error as Error).message);
    }
  }
}
