import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../src/index.ts";
import { complete } from "./completion.ts";
import { byId, make } from "./dom.ts";
import { effectFile, filesOf, modulesOf, type Project } from "./project.ts";
import { toml, wgsl } from "./syntax.ts";
import { theme } from "./theme.ts";

const baseExtensions = [
  theme,
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  history(),
  bracketMatching(),
  closeBrackets(),
  EditorView.lineWrapping,
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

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
  #project: Project = { name: "effect", text: "", modules: {} };
  #file = effectFile(this.#project);
  #problems: Problem[] = [];
  readonly #inactiveStates = new Map<string, EditorState>();
  readonly #onEdit: (project: Project) => void;
  readonly #view: EditorView;

  constructor(onEdit: (project: Project) => void) {
    this.#onEdit = onEdit;
    // In a shadow root CodeMirror needs no <style> element, which the content security policy would block.
    const root = byId("editor", HTMLElement).attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root, state: this.#newState("") });
    this.#renderTabs();
  }

  get project(): Project {
    return this.#project;
  }

  open(project: Project): void {
    this.#project = project;
    this.#file = effectFile(project);
    this.#inactiveStates.clear();
    this.#view.setState(this.#newState(project.text));
    this.#view.scrollDOM.scrollTo(0, 0);
    this.#renderTabs();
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
    const completion = autocompletion({
      icons: false,
      override: [(context) => complete(context, modulesOf(this.#project))],
    });
    const extensions = [
      baseExtensions,
      this.#isEffectTabActive ? [toml, completion] : wgsl,
      EditorView.contentAttributes.of({ "aria-label": this.#file }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.#applyEdit(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  #applyEdit(text: string): void {
    const change = this.#isEffectTabActive ? { text } : { modules: { ...this.#project.modules, [this.#file]: text } };
    this.#project = { ...this.#project, ...change };
    this.#renderTabs();
    this.#onEdit(this.#project);
  }

  #switchTo(file: string): void {
    const text = new Map(filesOf(this.#project)).get(file);
    if (text === undefined || file === this.#file) return;
    this.#inactiveStates.set(this.#file, this.#view.state);
    this.#file = file;
    this.#view.setState(this.#inactiveStates.get(file) ?? this.#newState(text));
    this.#view.dispatch({ scrollIntoView: true });
    this.showProblems(this.#problems);
  }

  #renderTabs(): void {
    const tabs = filesOf(this.#project).map(([file]) => {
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
