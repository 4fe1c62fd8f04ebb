// An effect as the playground holds it: its text, and all that the user has added to it.
import type { TextSource } from "../../src/index.ts";
import { catalog, shippedAssets } from "../catalog.ts";
import { setParamDefault, stringsAt } from "../editing.ts";
import { baseName } from "../files/paths.ts";

/** Numbers, or a colour in hex. */
export type ParamValues = Record<string, number[] | string>;

/** It is never changed in place, so comparing a part by identity tells whether that part was edited. */
export interface Project {
  name: string;
  text: string;
  /** By path. A module that the text does not list is kept, since the user may list it later. */
  modules: Record<string, string>;
  /** The user's other files, by path. They hide shipped files of the same path. */
  files: Record<string, Blob>;
  /** Only the params that the user has changed with their inputs. */
  params: ParamValues;
}

const maxModules = 64;
const maxNameLength = 64;

export const newProject = (name: string, text: string): Project => ({ name, text, modules: {}, files: {}, params: {} });

export const effectFile = ({ name }: Project) => `${name}.toml`;

export const isModule = (path: string) => path.endsWith(".wgsl");

/** The name that its function must have. */
export const moduleName = (path: string) => baseName(path).slice(0, -".wgsl".length);

/** The nearest name that a file can have on every system. */
export function cleanName(name: string): string {
  const characters = Array.from(name.normalize().replace(/[^\p{L}\p{M}\p{N}_ ().-]/gu, "-"));
  const shortened = characters.slice(0, maxNameLength).join("");
  return shortened.replace(/^[ .]+|[ .]+$/g, "") || "effect";
}

export const copyName = (name: string) => cleanName(`${name.slice(0, maxNameLength - " copy".length)} copy`);

export function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([each]) => each !== key));
}

/** Only `.wgsl` files, so that a link cannot have any other kind of file downloaded. */
export function listedModules(text: string): string[] {
  const listed = new Set(text.includes("modules") ? stringsAt(text, ["modules"]) : []);
  return [...listed].filter(isModule).slice(0, maxModules);
}

function sampleModule(path: string): string {
  return `//! help = "Swings particles around the y axis."
//! keys.strength = { default = 2, help = "Negative turns the other way." }
fn ${moduleName(path)}(p: Particle, strength: f32) -> Force {
  return Force(cross(vec3f(0.0, 1.0, 0.0), p.position) * strength, 0.0);
}
`;
}

/** The user's own module, or else the shipped one. */
export const codeOf = ({ modules }: Project, path: string) => modules[path] ?? catalog.modules[path];

/** The modules that the text lists. One that has no code yet is a sample. */
export function modulesOf(project: Project): Record<string, string> {
  const paths = listedModules(project.text);
  return Object.fromEntries(paths.map((path) => [path, codeOf(project, path) ?? sampleModule(path)]));
}

/** The effect first, and then its modules. */
export function textsOf(project: Project): [file: string, text: string][] {
  return [[effectFile(project), project.text], ...Object.entries(modulesOf(project))];
}

/** Every file that the text can name. */
export function availableFiles(project: Project): Record<string, Blob | string> {
  return { ...shippedAssets, ...project.files, ...modulesOf(project) };
}

/** With `files` given, nothing that the text names is ever fetched. */
export function sourceOf(project: Project): TextSource {
  return { name: effectFile(project), text: project.text, files: availableFiles(project) };
}

/** The text with the inputs' values as its params' defaults, where it is sound enough to be edited. */
export function withParams({ text, params }: Project): string {
  for (const [name, value] of Object.entries(params)) {
    const toml =
      typeof value === "string"
        ? JSON.stringify(value)
        : value.length === 1
          ? String(value[0])
          : `[${value.join(", ")}]`;
    try {
      text = setParamDefault(text, name, toml);
    } catch {
      // The text matters more than the value, and must be saved whatever its state.
    }
  }
  return text;
}
