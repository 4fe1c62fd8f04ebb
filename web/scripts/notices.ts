// The licences of the npm packages that are bundled into the chunks.
import fs from "node:fs";

const bundled = ["@gltf-transform/core", "@gltf-transform/extensions", "property-graph", "@fontsource/ubuntu"];

/** What only the playground bundles. */
export const playgroundPackages = [
  ...["autocomplete", "commands", "language", "legacy-modes", "lint", "state", "view"].map(
    (name) => `@codemirror/${name}`,
  ),
  "@lezer/common",
  "@lezer/highlight",
  "@marijn/find-cluster-break",
  "crelt",
  "style-mod",
  "w3c-keyname",
  "fflate",
  "idb",
  "mediabunny",
];

export function thirdPartyNotices(more: string[] = []): string {
  const read = (file: string) => fs.readFileSync(file, "utf8");
  // The Mozilla Public License asks that recipients be told where the source is.
  const heading = (name: string) => `# ${name}\n\nSource: https://www.npmjs.com/package/${name}`;
  return [...bundled, ...more]
    .flatMap((name) => [heading(name), ...fs.globSync(`node_modules/${name}/LICENSE*`).map(read)])
    .join("\n\n");
}
