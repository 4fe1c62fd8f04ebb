import {
  insertCompletionText,
  startCompletion,
  type Completion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { completionAt, type Suggestion } from "../editing.ts";

function optionOf({ label, help, text, continues }: Suggestion): Completion {
  return {
    label,
    detail: help,
    apply(view, _completion, from, to) {
      view.dispatch(insertCompletionText(view.state, text || label, from, to));
      if (continues) startCompletion(view);
    },
  };
}

/** The document is the effect's text, or a module of it if `effectText` is given. */
export function completionSource(files: () => string[], effectText?: () => string): CompletionSource {
  return (context) => {
    // Otherwise Enter, after a finished value or a comma, would take an option instead of starting a line.
    const isBeginning = effectText ? /[\w.]$/ : /[\w./]$|= ?$|\{ $|[=[,] *["']$/;
    if (!context.explicit && !context.matchBefore(isBeginning)) return null;
    const code = context.state.doc.toString();
    const place = effectText ? { text: effectText(), module: code } : { text: code };
    const { from, to, suggestions } = completionAt({ ...place, cursor: context.pos, files: files() });
    const typed = code.slice(from, to).replace(/["']$/, "");
    const isFinished = suggestions[0]?.label === typed && !suggestions[0].continues;
    const isEmptyExpression =
      typed === "" && context.matchBefore(/["']$/) && suggestions.some(({ continues }) => continues);
    if (!context.explicit && (isFinished || isEmptyExpression)) return null;
    // They are ranked already, with the near misses that CodeMirror's filter would drop.
    return { from, to, filter: false, options: suggestions.map(optionOf) };
  };
}
