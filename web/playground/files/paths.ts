// The paths of a project's files, which are relative to its effect and have forward slashes.

export type FileKind = "image" | "model" | "font" | "module" | "other";

const imageTypes = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["webp", "image/webp"],
  ["avif", "image/avif"],
  ["gif", "image/gif"],
  ["bmp", "image/bmp"],
  ["svg", "image/svg+xml"],
]);

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** In lower case, or "". */
export const extensionOf = (path: string) => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";

export const imageType = (path: string) => imageTypes.get(extensionOf(path));

/** Only for presenting a file. The engine goes by its content. */
export function kindOf(path: string): FileKind {
  if (imageType(path)) return "image";
  if (path.endsWith(".wgsl")) return "module";
  if (/\.(gltf|glb|obj|ply|stl|xyz|csv|pts|asc|npy|fga)$/i.test(path)) return "model";
  return /\.(ttf|otf|woff2?)$/i.test(path) ? "font" : "other";
}

/** Windows may write backslashes, and macOS decomposes accents, which a keyboard types composed. */
export const normalizePath = (path: string) => path.normalize().replaceAll("\\", "/");

/** Whether it stays inside the effect's folder on every system. */
export const isInside = (path: string) => !/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path);

/** What file managers and version control leave in a folder. */
export const isMetadata = (path: string) => /(^|\/)(\.[^./]|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/i.test(path);
