// An effect as the playground holds it: its text, and the user's own modules.
import { catalog, type ShippedEffect } from "./catalog.ts";
import { outline } from "./outline.ts";

export interface Project {
  name: string;
  text: string;
  /** By file name. A module that the text no longer lists is kept, since the user may be retyping its name. */
  modules: Record<string, string>;
}

const maxModules = 64;

export const effectFile = ({ name }: Project) => `${name}.toml`;

const moduleName = (file: string) => file.slice(file.lastIndexOf("/") + 1, -".wgsl".length);

/** Only `.wgsl` files, so that a link cannot have any other kind of file downloaded. */
function listedModules(text: string): string[] {
  const listed = new Set(outline(text).children.get("modules")?.strings);
  return [...listed].filter((file) => file.endsWith(".wgsl")).slice(0, maxModules);
}

function moduleTemplate(file: string): string {
  return `//! help = "Swings particles around the y axis."
//! keys.strength = { default = 2, help = "Negative turns the other way." }
fn ${moduleName(file)}(p: Particle, strength: f32) -> Force {
  return Force(cross(vec3f(0.0, 1.0, 0.0), p.position) * strength, 0.0);
}
`;
}

/** The modules that the text lists. An unedited one is the shipped module of that name, or else a template. */
export function modulesOf({ text, modules }: Project): Record<string, string> {
  const codeOf = (file: string) => modules[file] ?? catalog.modules[file] ?? moduleTemplate(file);
  return Object.fromEntries(listedModules(text).map((file) => [file, codeOf(file)]));
}

/** The effect first, and then its modules. */
export function filesOf(project: Project): [file: string, text: string][] {
  return [[effectFile(project), project.text], ...Object.entries(modulesOf(project))];
}

export function projectOf({ name, text }: ShippedEffect): Project {
  return { name, text, modules: {} };
}
