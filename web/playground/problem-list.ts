import type { Problem } from "../src/index.ts";
import { byId, make } from "./dom.ts";

export function listProblems(problems: Problem[], onSelect: (problem: Problem) => void): void {
  const rows = problems.map((problem) => {
    const { file, line, message } = problem;
    const location = make("span", {}, line > 0 ? `${file}:${line}` : file);
    return make("button", { onclick: () => onSelect(problem) }, location, " ", message);
  });
  byId("problems", HTMLElement).replaceChildren(...rows);
}
