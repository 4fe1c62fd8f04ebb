// A preset's options are its effect's params, by the same names.
import type { ParamValues } from "../instance.ts";
import type { Player } from "../player.ts";
import { paletteOf, type PaletteParams } from "./colors.ts";
import { report } from "./core.ts";

export interface Appearance {
  /** Up to 8 CSS colours. */
  colors?: string | readonly string[] | undefined;
  /** Multiplies the particles' size. */
  size?: number | undefined;
}

export type AppearanceParams = PaletteParams & { size: number };

/** Options of a preset's own, any of which may be left out. */
export type Optional<Own> = { [Name in keyof Own]?: Own[Name] | undefined };

export function paramsOf({ colors, ...others }: Appearance): Partial<ParamValues> {
  return { ...others, ...paletteOf(colors) };
}

/** Each param that is missing or invalid gets its default. `others` are the options that are not params. */
export function applyParams(player: Player, params: Partial<ParamValues>, others: readonly PropertyKey[] = []): void {
  const names = player.info?.params.map(({ name }) => name) ?? [];
  for (const name of Object.keys(params))
    if (!names.includes(name) && !others.includes(name)) report(`this preset has no option '${name}'`);
  for (const name of names) {
    const value = params[name];
    player.reset(name);
    try {
      if (value !== undefined) player.set(name, value);
    } catch (error) {
      report(error);
    }
  }
}

/** The value that `applyParams` gives a param that is one number. */
export function numberOf(player: Player, params: Partial<ParamValues>, name: string): number {
  const { value, min = -Infinity, max = Infinity } = player.info?.params.find((each) => each.name === name) ?? {};
  // The range is of 32-bit floats.
  const given = Math.fround(Number(params[name]));
  return given >= min && given <= max ? given : (value?.[0] ?? 0);
}
