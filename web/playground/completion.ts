import {
  insertCompletionText,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { schemaWith } from "../src/schema.ts";
import { catalog } from "./catalog.ts";
import { placeAt, type Entry } from "./outline.ts";
import { familyAt, findKey, tablesAt, type Table } from "./schema.ts";

const writeKey: Completion["apply"] = (view, { label }, from, to) => {
  const hasValue = /^\s*[=.]/.test(view.state.sliceDoc(to, view.state.doc.lineAt(to).to));
  view.dispatch(insertCompletionText(view.state, hasValue ? label : `${label} = `, from, to));
  if (!hasValue) startCompletion(view);
};

const keysAt = (schema: Table[], table: Entry) => tablesAt(schema, table).flatMap((each) => each.keys);

function headers(schema: Table[], table: Entry): Completion[] {
  return keysAt(schema, table)
    .filter(({ kind }) => ["table", "tables", "params", "attributes"].includes(kind))
    .map(({ name, help }) => ({ label: name, detail: help }));
}

function keys(schema: Table[], table: Entry): Completion[] {
  const options = keysAt(schema, table).map(({ name, help, hasDefault, fallback }): Completion => ({
    label: name,
    detail: hasDefault ? `${help} Default: ${fallback}.` : help,
    apply: writeKey,
  }));
  if (familyAt(schema, table).some(({ type }) => type !== ""))
    options.push({ label: "type", detail: "Which kind it is, and so which keys it takes.", apply: writeKey, boost: 1 });
  return options.filter(({ label }) => !table.children.has(label));
}

function values(schema: Table[], { name, parent }: Entry, isQuoted: boolean): Completion[] {
  if (!parent) return [];
  const key = findKey(tablesAt(schema, parent), name);
  const string = (label: string, detail = key?.help) => ({ label, detail, apply: isQuoted ? label : `"${label}"` });
  if (name === "type") return familyAt(schema, parent).flatMap(({ type, help }) => (type ? [string(type, help)] : []));
  if (name === "texture") return Object.keys(catalog.images).map((file) => string(file));
  if (name === "font") return Object.keys(catalog.fonts).map((file) => string(file));
  if (name === "file") return Object.keys({ ...catalog.models, ...catalog.images }).map((file) => string(file));
  if (key?.kind === "condition" && !isQuoted) return ["true", "false"].map((label) => ({ label, detail: key.help }));
  return key?.choices.map((choice) => string(choice.name)) ?? [];
}

/** `modules` are the user's own, by file name. */
export async function complete(
  context: CompletionContext,
  modules: Record<string, string>,
): Promise<CompletionResult | null> {
  const place = placeAt(context.state.doc.toString(), context.pos);
  if (!place) return null;
  const { expects, entry, token, from } = place;
  // Otherwise Enter, after a finished value or a comma, would take an option instead of starting a line.
  if (!context.explicit && !context.matchBefore(token ? /[^"']|(?<=[=[,]\s*)["']/ : /[=.]\s?|\{ /)) return null;

  const schema = await schemaWith(modules);
  const quote = /^["']/.exec(token)?.[0] ?? "";
  const isClosed = quote !== "" && token.length > 1 && token.endsWith(quote);
  const options = { header: headers, key: keys, value: values }[expects](schema, entry, quote !== "");
  const to = quote && !isClosed ? context.pos : from + token.length - Number(isClosed);
  if (context.pos > to) return null;
  return {
    from: from + quote.length,
    to,
    options: options.filter(({ label }, index) => options.findIndex((other) => other.label === label) === index),
  };
}
