// The licences of the npm packages that are bundled into the chunks.
import fs from "node:fs";

const bundled = ["@gltf-transform/core", "@gltf-transform/extensions", "property-graph", "@fontsource/ubuntu"];

export function thirdPartyNotices(): string {
  const read = (file: string) => fs.readFileSync(file, "utf8");
  return bundled
    .flatMap((name) => [`# ${name}`, ...fs.globSync(`node_modules/${name}/LICENSE*`).map(read)])
    .join("\n\n");
}
