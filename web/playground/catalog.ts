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
  /** PNG files, in base64. */
  textures: Record<string, string>;
  meshes: Record<string, string>;
}

declare const BUILT_CATALOG: Catalog;
export const catalog = BUILT_CATALOG;
