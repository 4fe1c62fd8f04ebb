// Completes a preset's effect file with what all presets have in common: the view and the palette.
import type { TextSource } from "../source.ts";
import { paletteSize } from "./colors.ts";
import palette from "./modules/palette.wgsl";

export interface PresetDefinition {
  name: string;
  toml: string;
  /** The default palette, as `#rrggbb`. */
  colors: string[];
  /** By the names that the effect uses. */
  files?: TextSource["files"];
}

// With no colour conversion, colours blend as the page's own do, and reach the screen as they were typed.
const view = `[view]\ncamera.type = "pixels"\ntonemap = "raw"`;

export function sourceOf<Params>({ name, toml, colors, files }: PresetDefinition): TextSource<Params> {
  const count = `[params.colors]\ndefault = ${colors.length}\nmin = 0\nmax = ${paletteSize}`;
  const slots = Array.from(
    { length: paletteSize },
    (_, i) => `[params.color${i + 1}]\ndefault = "${colors[i] ?? "#ffffff"}ff"`,
  );
  const text = [toml, view, count, ...slots].join("\n");
  return { name: `${name}.toml`, text, files: { "palette.wgsl": palette, ...files } };
}
