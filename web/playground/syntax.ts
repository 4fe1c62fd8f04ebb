// Minimal TOML and WGSL grammars for syntax highlighting.
import { StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";

const number = /\d[\w.]*(?:(?<=e)[+-]\d+)?/;

// CodeMirror's own TOML mode knows neither inline tables nor 10_000, and effects are full of both.
export const toml = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /#.*/, token: "comment" },
      { regex: /\[\[?[a-z][\w.]*\]\]?/, sol: true, token: "keyword" },
      { regex: /"""/, token: "string", next: "longString" },
      { regex: /"(?:\\.|[^"\\])*"?|'[^']*'?/, token: "string" },
      { regex: /[\w.-]+(?=\s*=)/, token: "propertyName" },
      { regex: /(?:true|false|inf|nan)\b/, token: "number" },
      { regex: number, token: "number" },
      { regex: /\w+/, token: "propertyName" },
      { regex: /[^\s\w-]/, token: "punctuation" },
    ],
    longString: [
      { regex: /.*?"""/, token: "string", next: "start" },
      { regex: /.+/, token: "string" },
    ],
    languageData: { commentTokens: { line: "#" } },
  }),
);

export const wgsl = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/!.*/, token: "string" },
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", next: "longComment" },
      {
        regex: /(?:alias|break|case|const|continue|default|else|fn|for|if|let|loop|return|struct|switch|var|while)\b/,
        token: "keyword",
      },
      { regex: /(?:[fiu]32|bool|array|vec[234][fiu]?|mat[234]x[234]f?|Particle|Force)\b/, token: "typeName" },
      { regex: /(?:true|false)\b/, token: "number" },
      { regex: number, token: "number" },
      { regex: /\w+/, token: "propertyName" },
    ],
    longComment: [
      { regex: /.*?\*\//, token: "comment", next: "start" },
      { regex: /.+/, token: "comment" },
    ],
    languageData: { commentTokens: { line: "//" } },
  }),
);
