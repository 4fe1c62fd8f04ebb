// The JavaScript that an imported effect becomes.
import path from "node:path";
import type { Asset } from "./assets.ts";

const quote = (text: string) => JSON.stringify(text);

/** Importers keep the object that they first got, so each version is copied into that. */
const hotExport = `
const state = import.meta.hot?.data ?? {};
const listeners = (state.listeners ??= new Set());
state.source ??= {
  subscribe(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};
export default Object.assign(state.source, version);
for (const listener of [...listeners]) listener(version);
if (import.meta.hot) import.meta.hot.accept();
`;

/** Vite reads these characters as part of a URL, and its server takes a file with no extension for a script. */
const canBeServed = (file: string) => !/[#?%]/.test(file) && path.extname(file) !== "";

function embed({ file, bytes }: Asset, variable: string): string {
  // As text, it is out of the reach of shader plugins.
  if (file.endsWith(".wgsl")) return `const ${variable} = ${quote(bytes.toString())};`;
  if (!canBeServed(file)) {
    const letters = `atob(${quote(bytes.toString("base64"))})`;
    return `const ${variable} = new Blob([Uint8Array.from(${letters}, (letter) => letter.charCodeAt(0))]);`;
  }
  // A content security policy would have to allow fetching a data: URL.
  return `import ${variable}Url from ${quote(`${file}?url&no-inline`)};
const ${variable} = new URL(${variable}Url, import.meta.url);`;
}

export function generateModule(name: string, text: string, assets: Map<string, Asset>, isHot: boolean): string {
  // Files are read in any order, and a build must be reproducible.
  const sorted = [...assets].sort(([a], [b]) => (a < b ? -1 : 1));
  const files = sorted.map(([key], index) => `[${quote(key)}]: file${index}`);
  return [
    ...sorted.map(([, asset], index) => embed(asset, `file${index}`)),
    `const version = { name: ${quote(name)}, text: ${quote(text)}, files: { ${files.join(", ")} } };`,
    isHot ? hotExport : "export default version;",
  ].join("\n");
}
