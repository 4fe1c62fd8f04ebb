/** One thing that is wrong. `line` and `column` count from 1, and are 0 where it belongs to no place in a file. */
export interface Problem {
  message: string;
  file: string;
  line: number;
  column: number;
  /** The line itself and, beneath it, a caret. */
  excerpt: string;
}

function describe({ message, file, line, column, excerpt }: Problem): string {
  const place = line > 0 ? `${file}:${line}:${column}` : file;
  return [place ? `${place}: ${message}` : message, excerpt].join("\n").trimEnd();
}

/** Whatever mote refuses. Its message is every problem, ready to print. */
export class MoteError extends Error {
  override readonly name = "MoteError";
  readonly problems: Problem[];

  constructor(problems: Problem[] | string, file = "") {
    const list =
      typeof problems === "string" ? [{ message: problems, file, line: 0, column: 0, excerpt: "" }] : problems;
    super(list.map(describe).join("\n"));
    this.problems = list;
  }
}
