import { fromFragment, toFragment } from "./link.ts";
import { notify, notifyFailure } from "./notice.ts";
import type { Project } from "./project.ts";

// Browsers throttle a page that updates its history more than about three times a second.
const saveIntervalMilliseconds = 400;

interface Listener {
  opened(project: Project): void;
  failed(reason: string): void;
}

/** Saves the project in the page's URL, so that it survives a reload and Back returns to it. */
export class UrlState {
  readonly #listener: Listener;
  #unsaved: Project | undefined;
  #isSaveScheduled = false;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("hashchange", () => void this.#open());
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved) event.preventDefault();
    });
    void this.#open();
  }

  scheduleSave(project: Project): void {
    this.#unsaved = project;
    if (this.#isSaveScheduled) return;
    this.#isSaveScheduled = true;
    setTimeout(() => {
      this.#isSaveScheduled = false;
      this.#save().catch(notifyFailure);
    }, saveIntervalMilliseconds);
  }

  async navigate(fragment: string): Promise<void> {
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
      this.#listener.failed((error as Error).message);
    }
  }
}
