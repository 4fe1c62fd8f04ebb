import { byId, make } from "../dom.ts";
import { cleanName } from "./project.ts";
import { describeStorageError, listProjects, type StoredProject } from "./store.ts";
import { projectFragment, type Workspace } from "./workspace.ts";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The dialog that lists the projects that are kept in this browser. */
export class ProjectList {
  readonly #workspace: Workspace;
  readonly #dialog = byId("projects", HTMLDialogElement);
  readonly #list = byId("project-list", HTMLElement);
  readonly #failure = byId("projects-failure", HTMLElement);

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async open(): Promise<void> {
    this.#failure.textContent = "";
    await this.#refresh();
    this.#dialog.showModal();
  }

  async #refresh(): Promise<void> {
    const projects = await listProjects().catch((error: unknown) => {
      this.#failure.textContent = `${describeStorageError(error)} Use Download to keep your work.`;
      return [];
    });
    this.#list.replaceChildren(...projects.map((project) => this.#row(project)));
  }

  async #change(work: Promise<void>): Promise<void> {
    this.#failure.textContent = "";
    await work.catch((error: unknown) => (this.#failure.textContent = (error as Error).message));
    await this.#refresh();
    // Deleting the open project opens another, which closes dialogs.
    this.#dialog.showModal();
    // The button that had the focus is gone.
    (this.#list.querySelector("button") ?? byId("open-file", HTMLButtonElement)).focus();
  }

  #row({ id, modified, content: { name, text } }: StoredProject): HTMLElement {
    const open = () => {
      this.#dialog.close();
      void this.#workspace.navigate(projectFragment(id));
    };
    const rename = () => {
      const typed = prompt("The project’s name", name);
      if (typed?.trim()) void this.#change(this.#workspace.rename(id, cleanName(typed)));
    };
    const duplicate = () => void this.#change(this.#workspace.duplicate(id));
    const remove = () => {
      if (confirm(`Delete “${name}” and its files? This cannot be undone.`))
        void this.#change(this.#workspace.delete(id));
    };
    const action = (label: string, onclick: () => void) =>
      make("button", { ariaLabel: `${label} ${name}`, onclick }, label);

    const detail = [dateFormat.format(modified), ...(/^# (.*)/.exec(text)?.slice(1) ?? [])].join(" · ");
    return make(
      "li",
      { ariaCurrent: String(id === this.#workspace.id) },
      make("button", { className: "open", onclick: open }, make("strong", {}, name), make("span", {}, detail)),
      action("Rename", rename),
      action("Duplicate", duplicate),
      action("Delete", remove),
    );
  }
}
