// What ships with the site. The build puts it inside the script, so the page's policy can forbid every fetch.
import { fromBase64 } from "./base64.ts";

export interface ShippedEffect {
  name: string;
  text: string;
  summary: string;
  thumbnail: string | undefined;
}

export interface Catalog {
  effects: ShippedEffect[];
  templates: ShippedEffect[];
  modules: Record<string, string>;
  /** These three hold files in base64. */
  images: Record<string, string>;
  models: Record<string, string>;
  fonts: Record<string, string>;
}

declare const BUILT_CATALOG: Catalog;
export const catalog = BUILT_CATALOG;

/** The template that a first visit opens. */
export const starterName = "corona";

export const shippedAssets: Record<string, Blob> = Object.fromEntries(
  Object.entries({ ...catalog.images, ...catalog.models, ...catalog.fonts }).map(([path, base64]) => [
    path,
    fromBase64(base64),
  ]),
);
