// Makes a preset whose particles form an image, which one of its options gives.
import type { TextSource } from "../source.ts";
import { optionsOf, preload, start } from "./continuous.ts";
import type { ContinuousOptions, ContinuousParams, PresetHooks, Handle, Placement } from "./continuous.ts";
import { sourceOf } from "./definition.ts";
import picture from "./modules/picture.wgsl";
import repel from "./modules/repel.wgsl";
import toml from "./picture.toml";

export interface PictureOptions extends ContinuousOptions {
  /** The fraction of the target's width or height that it takes: 0.8 by default. */
  fill?: number | undefined;
}

export type PictureSource = TextSource<ContinuousParams & { fill: number }>;

export interface Picture<Content> {
  (options: (Placement & PictureOptions & Content) | HTMLElement | string): Handle<PictureOptions & Content>;
  /** Fetches the engine. False if it cannot play here. */
  preload(): Promise<boolean>;
  /** The effect, with a sample image. */
  readonly source: PictureSource;
  /** The effect, with your own content. It needs a browser. */
  sourceWith(content: Content): Promise<PictureSource>;
}

interface PictureDefinition<Content> extends PresetHooks<Content> {
  name: string;
  colors: string[];
  /** An SVG. */
  sample: string;
  /** The options that the image depends on. */
  keys: (keyof Content)[];
  imageOf(content: Content, target: HTMLElement): Promise<Blob> | Blob | URL;
}

export function pictured<Content>(definition: PictureDefinition<Content>): Picture<Content> {
  const { name, colors, sample, keys } = definition;
  const sourceWithImage = (image: string | Blob | URL): PictureSource =>
    sourceOf({ name, toml, colors, files: { "picture.wgsl": picture, "repel.wgsl": repel, picture: image } });
  const sourceWith = async (content: Content, target = document.body) =>
    sourceWithImage(await definition.imageOf(content, target));

  function play(
    given: (Placement & PictureOptions & Content) | HTMLElement | string,
  ): Handle<PictureOptions & Content> {
    let latest: { content: Content; source: Promise<PictureSource> } | undefined;
    function sourceFor(content: Content, target: HTMLElement): Promise<PictureSource> {
      if (!latest || keys.some((key) => content[key] !== latest?.content[key]))
        latest = { content: { ...content }, source: sourceWith(content, target) };
      return latest.source;
    }
    return start<PictureOptions & Content>(
      optionsOf<Placement & PictureOptions & Content>(given),
      sourceFor,
      definition,
    );
  }
  return Object.assign(play, { preload, source: sourceWithImage(sample), sourceWith });
}
