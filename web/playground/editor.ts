import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import type { Problem } from "../src/index.ts";
import { byId, make } from "./dom.ts";
import { useModules } from "./editing.ts";
import { writePath } from "./files/write-path.ts";
import { notifyFailure } from "./notice.ts";
import { ModuleRenamer } from "./project/module-renamer.ts";
import { availableFiles, effectFile, modulesOf, newProject, textsOf, type Project } from "./project/project.ts";
import { toml, wgsl } from "./syntax.ts";
import { completionSource } from "./text/completion.ts";
import { changeBetween, gestureHistory, isGesture, startGesture } from "./text/gesture.ts";
import { numberDrag } from "./text/number-drag.ts";
import { swatches } from "./text/swatches.ts";
import { theme } from "./theme.ts";

const baseExtensions = [
  theme,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  gestureHistory,
  numberDrag,
  bracketMatching(),
  closeBrackets(),
  EditorView.lineWrapping,
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

/** Marks a change that the project already has. */
const external = Annotation.define<boolean>();

/** A problem's column counts characters, and CodeMirror counts UTF-16 units. */
function rangeOf({ line, column }: Problem, doc: Text): { from: number; to: number } {
  const { from: start, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const offset = Array.from(text)
    .slice(0, Math.max(column - 1, 0))
    .join("").length;
  const [token = ""] = /^("[^"]*"|[\w.]+|.)/u.exec(text.slice(offset)) ?? [];
  return { from: start + offset, to: start + offset + token.length };
}

/** A project's files, each in a tab with an undo history of its own. */
export class Editor {
  /** Whether the edit that `onEdit` is hearing of was made with the pointer. */
  isReportingGesture = false;

  #project = newProject("effect", "");
  #file = effectFile(this.#project);
  #problems: Problem[] = [];
  readonly #inactiveStates = new Map<string, EditorState>();
  readonly #renamer = new ModuleRenamer();
  readonly #onEdit: (change: Partial<Project>) => void;
  // In a shadow root CodeMirror needs no <style> element, which the content security policy would block.
  readonly #root = byId("editor", HTMLElement).attachShadow({ mode: "open" });
  readonly #view = new EditorView({ root: this.#root });

  /** `onEdit` must pass the changed project back to `update`. */
  constructor(onEdit: (change: Partial<Project>) => void) {
    this.#onEdit = onEdit;
    byId("undo", HTMLButtonElement).onclick = () => undo(this.#view);
  }

  open(project: Project): void {
    this.#project = project;
    this.#file = effectFile(project);
    useModules(modulesOf(project));
    this.#inactiveStates.clear();
    this.#renamer.finish();
    // Not before, since what was typed until now would belong to no project.
    if (!this.#view.dom.isConnected) this.#root.append(this.#view.dom);
    this.#view.setState(this.#newState(project.text));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#renderTabs();
  }

  /** Follows a change to the open project, whether it was made here or elsewhere. */
  update(project: Project): void {
    const previous = this.#project;
    this.#project = project;
    if (project.name === previous.name && project.text === previous.text && project.modules === previous.modules)
      return;
    useModules(modulesOf(project));
    const effectState = this.#inactiveStates.get(effectFile(previous));
    this.#inactiveStates.delete(effectFile(previous));
    if (effectState) this.#inactiveStates.set(effectFile(project), effectState);
    if (this.#file === effectFile(previous)) this.#file = effectFile(project);

    const text = new Map(textsOf(project)).get(this.#file);
    const { state } = this.#view;
    if (text === undefined) this.#switchTo(effectFile(project));
    else if (!state.doc.eq(state.toText(text)))
      this.#view.dispatch({
        changes: changeBetween(state.doc.toString(), state.toText(text).toString()),
        annotations: external.of(true),
      });
    this.#renderTabs();
  }

  editEffect(edit: (text: string) => string): void {
    this.#switchTo(effectFile(this.#project));
    startGesture(this.#view)(edit);
  }

  /** Writes a file's path in the effect's text, at or near the cursor. */
  writePath(path: string): void {
    this.#switchTo(effectFile(this.#project));
    try {
      this.#view.dispatch(writePath(this.#view.state, path));
    } catch (error) {
      notifyFailure(error);
    }
    this.#renamer.finish();
    // On a touch screen, the keyboard would come up and hide the files.
    if (matchMedia("(pointer: fine)").matches) this.#view.focus();
  }

  /** False, and it stays, unless the pointer is over the effect's text. */
  moveCursorTo(event: MouseEvent): boolean {
    if (!this.#isEffectTabActive || !event.composedPath().includes(this.#view.dom)) return false;
    this.#view.dispatch({
      selection: { anchor: this.#view.posAtCoords({ x: event.clientX, y: event.clientY }, false) },
    });
    this.#view.focus();
    return true;
  }

  showProblems(problems: Problem[]): void {
    this.#problems = problems;
    const { state } = this.#view;
    const diagnostics = problems
      .filter(({ file, line }) => file === this.#file && line > 0)
      .map((problem): Diagnostic => ({ ...rangeOf(problem, state.doc), severity: "error", message: problem.message }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    this.#renderTabs();
  }

  goTo(problem: Problem): void {
    this.#switchTo(problem.file);
    if (problem.file !== this.#file) return;
    this.#view.dispatch({ selection: { anchor: rangeOf(problem, this.#view.state.doc).from }, scrollIntoView: true });
    this.#view.focus();
  }

  get #isEffectTabActive(): boolean {
    return this.#file === effectFile(this.#project);
  }

  #newState(doc: string): EditorState {
    const files = () =>
      Object.keys({ ...this.#project.files, ...this.#project.modules, ...availableFiles(this.#project) });
    const source = completionSource(files, this.#isEffectTabActive ? undefined : () => this.#project.text);
    const extensions = [
      baseExtensions,
      this.#isEffectTabActive ? [toml, swatches] : wgsl,
      autocompletion({ icons: false, override: [source] }),
      EditorView.contentAttributes.of(() => ({ "aria-label": this.#file })),
      EditorView.updateListener.of((update) => this.#reportEdit(update)),
    ];
    return EditorState.create({ doc, extensions });
  }

  #reportEdit({ docChanged, startState, state, transactions }: ViewUpdate): void {
    const cursorLine = ({ doc, selection }: EditorState) => doc.lineAt(selection.main.head).number;
    if (!docChanged && cursorLine(state) !== cursorLine(startState)) this.#renamer.finish();
    if (!docChanged || transactions.some((transaction) => transaction.annotation(external))) return;
    const text = state.doc.toString();
    this.isReportingGesture = transactions.some(isGesture);
    if (this.#isEffectTabActive) this.#onEdit({ text, modules: this.#renamer.modulesAfter(this.#project, text) });
    else this.#onEdit({ modules: { ...this.#project.modules, [this.#file]: text } });
    this.isReportingGesture = false;
  }

  #switchTo(file: string): void {
    const text = new Map(textsOf(this.#project)).get(file);
    if (text === undefined || file === this.#file) return;
    this.#inactiveStates.set(this.#file, this.#view.state);
    this.#file = file;
    this.#renamer.finish();
    // A module can be replaced or renamed while its tab is inactive.
    const kept = this.#inactiveStates.get(file);
    this.#view.setState(kept?.doc.eq(kept.toText(text)) ? kept : this.#newState(text));
    this.#view.dispatch({ scrollIntoView: true });
    this.showProblems(this.#problems);
  }

  #renderTabs(): void {
    const tabs = textsOf(this.#project).map(([file]) => {
      const onclick = () => {
        this.#switchTo(file);
        byId("tabs", HTMLElement).querySelector<HTMLElement>("[aria-selected=true]")?.focus();
      };
      const className = this.#problems.some((problem) => problem.file === file) ? "error" : "";
      return make("button", { role: "tab", ariaSelected: String(file === this.#file), className, onclick }, file);
    });
    byId("tabs", HTMLElement).replaceChildren(...tabs);
  }
}
