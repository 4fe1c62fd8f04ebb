import { copyName, type Project } from "./project.ts";
import { describeStorageError, logDraft, newId, saveDraft, type Draft, type Version } from "./store.ts";

/** A project that this tab has open, and the saving of its edits. */
export class OpenProject {
  project: Project;
  /** Undefined for a gallery effect, a template or a link, until its first edit. */
  id: string | undefined;
  /** Why the latest save failed. */
  failure: string | undefined;

  readonly #writer = newId();
  readonly #base: Version | undefined;
  readonly #onSaveEnded: (wasCopied: boolean) => void;
  #sequence = 0;
  #savedSequence = 0;
  #savedFiles: Project["files"];
  #isLogged = false;
  #saving = Promise.resolve();

  constructor(project: Project, onSaveEnded: (wasCopied: boolean) => void, stored?: { id: string; version: Version }) {
    this.project = project;
    this.id = stored?.id;
    this.#base = stored?.version;
    this.#savedFiles = stored ? project.files : {};
    this.#onSaveEnded = onSaveEnded;
  }

  get isSaved(): boolean {
    return this.#savedSequence === this.#sequence;
  }

  /** Whether closing the page now would lose something. The log holds no files. */
  get isAtRisk(): boolean {
    const hasNewFiles = Object.entries(this.project.files).some(([path, file]) => this.#savedFiles[path] !== file);
    return !this.isSaved && (this.failure !== undefined || !this.#isLogged || hasNewFiles);
  }

  /** Gives the project's id. */
  edit(change: Partial<Project>): string {
    this.project = { ...this.project, ...change };
    this.#sequence += 1;
    const draft = this.#draft();
    this.#isLogged = logDraft(draft);
    void this.save();
    return draft.id;
  }

  /** Resolves when every edit so far is saved, or has failed to be. */
  save(): Promise<void> {
    return (this.#saving = this.#saving.then(() => this.#saveLatest()));
  }

  #draft(): Draft {
    const { name, text, modules, params } = this.project;
    return {
      id: (this.id ??= newId()),
      writer: this.#writer,
      sequence: this.#sequence,
      base: this.#base,
      modified: Date.now(),
      content: { name, text, modules, params },
    };
  }

  async #saveLatest(): Promise<void> {
    if (this.isSaved) return;
    const draft = this.#draft();
    const { files } = this.project;
    try {
      const { id } = await saveDraft(draft, (isNew) => (isNew || files !== this.#savedFiles ? files : undefined));
      this.id = id;
      this.#savedSequence = draft.sequence;
      this.#savedFiles = files;
      this.failure = undefined;
    } catch (error) {
      this.failure = describeStorageError(error);
    }
    const wasCopied = this.id !== draft.id;
    if (wasCopied) this.project = { ...this.project, name: copyName(this.project.name) };
    this.#onSaveEnded(wasCopied);
  }
}
