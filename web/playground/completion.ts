import {
  insertCompletionText,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { catalog } from "./catalog.ts";
import { placeAt, type Entry } from "./outline.ts";
import { moduleName } from "./project.ts";
import { formsAt, formsOf, tablesAt, withModules, type Schema } from "./schema.ts";

const writeKey: Completion["apply"] = (view, { label }, from, to) => {
  const hasValue = /^\s*[=.]/.test(view.state.sliceDoc(to, view.state.doc.lineAt(to).to));
  view.dispatch(insertCompletionText(view.state, hasValue ? label : `${label} = `, from, to));
  if (!hasValue) startCompletion(view);
};

const propertiesAt = (schema: Schema, table: Entry) =>
  tablesAt(schema, table).flatMap(({ properties = {} }) => Object.entries(properties));

function headers(schema: Schema, table: Entry): Completion[] {
  return propertiesAt(schema, table)
    .filter(([, value]) => formsOf(schema, value).some(({ type }) => type === "object"))
    .map(([label, { description }]) => ({ label, detail: description }));
}

function keys(schema: Schema, table: Entry): Completion[] {
  const options = propertiesAt(schema, table)
    .filter(([label]) => label !== "type")
    .map(([label, { description }]): Completion => ({ label, detail: description, apply: writeKey }));
  if (formsAt(schema, table).some(({ properties }) => properties?.type))
    options.push({ label: "type", detail: "Which kind it is, and so which keys it takes.", apply: writeKey, boost: 1 });
  return options.filter(({ label }) => !table.children.has(label));
}

function values(schema: Schema, entry: Entry, isQuoted: boolean): Completion[] {
  const forms = formsAt(schema, entry);
  const help = forms.find(({ description }) => description)?.description;
  const string = (label: string, detail = help) => ({ label, detail, apply: isQuoted ? label : `"${label}"` });
  if (entry.name === "texture") return Object.keys(catalog.textures).map((file) => string(file));
  if (entry.name === "file") return Object.keys({ ...catalog.meshes, ...catalog.textures }).map((file) => string(file));
  return forms.flatMap((form): Completion[] => {
    if (form.const) return [string(form.const, form.description)];
    if (form.type === "boolean" && !isQuoted) return ["true", "false"].map((label) => ({ label, detail: help }));
    return form.enum?.map((label) => string(label)) ?? [];
  });
}

/** `modules` are the user's own, by file name. */
export function complete(context: CompletionContext, modules: Record<string, string>): CompletionResult | null {
  const place = placeAt(context.state.doc.toString(), context.pos);
  if (!place) return null;
  const { expects, entry, token, from } = place;
  // Otherwise Enter, after a finished value or a comma, would take an option instead of starting a line.
  if (!context.explicit && !context.matchBefore(token ? /[^"']|(?<=[=[,]\s*)["']/ : /[=.]\s?|\{ /)) return null;

  const schema = withModules(
    catalog.schema,
    Object.entries(modules).map(([file, code]) => [moduleName(file), code]),
  );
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
