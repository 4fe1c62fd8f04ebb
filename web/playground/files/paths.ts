// The paths of a project's files, which are relative to its effect and have forward slashes.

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
export const isModel = (path: string) => /\.(gltf|glb|obj|ply|stl|xyz|csv|pts|asc|npy|fga)$/i.test(path);

/** Windows may write backslashes, and macOS decomposes accents, which a keyboard types composed. */
export const normalizePath = (path: string) => path.normalize().replaceAll("\\", "/");

/** Whether it stays inside the effect's folder on every system. */
export const isInside = (path: string) => !/^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path);

/** What file managers and version control leave in a folder. */
export const isMetadata = (path: string) => /(^|\/)(\.[^./]|__MACOSX(\/|$)|(Thumbs\.db|desktop\.ini)$)/i.test(path);
