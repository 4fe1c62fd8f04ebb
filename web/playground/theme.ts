// The editor's theme. Its colours are the custom properties of style.css.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
  { tag: [tags.comment, tags.punctuation], color: "var(--dim)" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.number, tags.typeName], color: "var(--number)" },
]);

const layout = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
    ".cm-content": { padding: "8px 0 80px", caretColor: "var(--accent)" },
    // A hanging indent for wrapped lines.
    ".cm-line": { padding: "0 10px 0 calc(4ch + 6px)", textIndent: "-4ch" },
    ".cm-gutters": { background: "var(--card)", color: "var(--faint)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "4ch" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: "#ffffff08" },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
    "&.cm-focused .cm-matchingBracket": { background: "#ffa64030" },
    ".cm-line:has(.cm-lintRange, .cm-lintPoint)": { background: "#ff707018 !important" },
    ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--error)" },
    ".cm-lintPoint:after": { borderBottomColor: "var(--error)" },
    ".cm-diagnostic-error": { borderLeft: "3px solid var(--error)", padding: "6px 10px" },
    ".cm-tooltip": {
      background: "var(--field)",
      borderRadius: "6px",
      boxShadow: "0 8px 28px #000a",
      overflow: "hidden",
      maxWidth: "min(420px, 94vw)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": {
      fontFamily: "var(--mono)",
      maxHeight: "17em",
      whiteSpace: "normal",
      "& > li": { padding: "5px 10px" },
      "& > li[aria-selected]": { background: "#ffa64026", color: "var(--accent)" },
    },
    ".cm-swatch": {
      display: "inline-block",
      width: "1em",
      height: "1em",
      marginRight: "0.4ch",
      borderRadius: "3px",
      boxShadow: "0 0 0 1px #fff3",
      verticalAlign: "-0.15em",
      overflow: "hidden",
      textIndent: "0",
      cursor: "pointer",
      "& > span": { display: "inline-block", width: "100%", height: "100%", verticalAlign: "top" },
    },
    ".cm-swatch-curve": { width: "2.2em" },
    ".cm-tooltip.cm-number-handle": {
      padding: "3px 10px",
      color: "var(--accent)",
      font: "12px/1.5 var(--sans)",
      cursor: "ew-resize",
      touchAction: "none",
      userSelect: "none",
    },
    "&:not(.cm-focused) .cm-number-handle:not(:active)": { visibility: "hidden" },
    ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "bold" },
    ".cm-completionDetail": { display: "block", margin: "1px 0 0", font: "12px/1.3 var(--sans)", color: "#aeadbd" },
  },
  { dark: true },
);

// Otherwise the list of problems, as it appears, would hide the line that is being typed.
const bottomScrollMargin = EditorView.scrollMargins.of(() => ({ bottom: 60 }));

export const theme = [layout, syntaxHighlighting(colors), bottomScrollMargin];
