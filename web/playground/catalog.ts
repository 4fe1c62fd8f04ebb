// What ships with the site. The build puts it inside the script, so the page's policy can forbid every fetch.

export interface ShippedEffect {
  name: string;
  text: string;
  summary: string;
  thumbnail: string | undefined;
}

export interface Catalog {
  effects: ShippedEffect[];
  modules: Record<string, string>;
  /** These three hold files in base64. */
  images: Record<string, string>;
  models: Record<string, string>;
  fonts: Record<string, string>;
}

declare const BUILT_CATALOG: Catalog;
export const catalog = BUILT_CATALOG;
