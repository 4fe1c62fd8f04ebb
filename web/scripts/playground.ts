// ./mote web: builds the playground as a static site, and serves it.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import type { Catalog, ShippedEffect } from "../playground/catalog.ts";
import { bundling, chunksIn } from "./bundling.ts";
import { buildManual } from "./manual.ts";
import { playgroundPackages, thirdPartyNotices } from "./notices.ts";
import { serve } from "./server.ts";

const usage = `Usage: ./mote web [--port N | --output DIR]

Builds the playground into web/site, and serves it to this machine alone.

  --port N       The port: 8080 by default, or 0 for any that is free.
  --output DIR   Builds the site into DIR, for any static host, and does not serve it.
  -h, --help     Prints this.`;

const effects = "../effects";

function fail(status: 1 | 2, message: string): never {
  console.error(`mote web: ${message}`);
  process.exit(status);
}

function readOptions() {
  try {
    const { port, output, help } = parseArgs({
      options: { port: { type: "string" }, output: { type: "string" }, help: { type: "boolean", short: "h" } },
    }).values;
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536))
      throw new Error(`--port takes a number from 0 to 65535, not '${port}'`);
    if (output === "") throw new Error("--output takes a folder");
    if (port !== undefined && output !== undefined) throw new Error("--output does not serve, so it takes no --port");
    return { port: Number(port ?? 8080), output, help };
  } catch (error) {
    fail(2, `${(error as Error).message.replace(/\.?(\n[^]*)?$/, "")}; see --help`);
  }
}

function readAll(pattern: string, encoding: BufferEncoding): Record<string, string> {
  const names = fs.globSync(pattern, { cwd: effects, exclude: ["thumbnails/**"] }).sort();
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(effects, name), encoding)]));
}

function readEffects(pattern: string): ShippedEffect[] {
  return Object.entries(readAll(pattern, "utf8")).map(([file, text]) => {
    const thumbnail = `thumbnails/${file.replace(/toml$/, "png")}`;
    return {
      name: path.basename(file, ".toml"),
      text,
      summary: /^# (.*)/m.exec(text)?.[1] ?? "",
      thumbnail: fs.existsSync(path.join(effects, thumbnail)) ? thumbnail : undefined,
    };
  });
}

function readCatalog(): Catalog {
  return {
    effects: readEffects("*.toml"),
    templates: readEffects("templates/*.toml"),
    modules: readAll("**/*.wgsl", "utf8"),
    images: readAll("**/*.{png,jpg,svg,webp}", "base64"),
    models: readAll("**/*.{obj,glb,ply,stl,xyz,csv,npy}", "base64"),
    fonts: readAll("**/*.{ttf,otf,woff2}", "base64"),
  };
}

async function buildSite(folder: string): Promise<void> {
  const catalog = readCatalog();
  fs.mkdirSync(path.join(folder, "thumbnails/templates"), { recursive: true });
  for (const { thumbnail } of [...catalog.effects, ...catalog.templates])
    if (thumbnail) fs.copyFileSync(path.join(effects, thumbnail), path.join(folder, thumbnail));
  for (const name of ["index.html", "icon.svg"]) fs.copyFileSync(`playground/${name}`, path.join(folder, name));
  fs.writeFileSync(path.join(folder, "THIRD-PARTY-NOTICES"), thirdPartyNotices(playgroundPackages));
  buildManual(path.join(folder, "manual"));
  await build({
    ...bundling,
    entryPoints: ["playground/main.ts", "playground/style.css", "playground/manual.css"],
    outdir: folder,
    plugins: [chunksIn(folder)],
    define: { BUILT_CATALOG: JSON.stringify(catalog) },
  });
}

const { port, output, help } = readOptions();
try {
  if (help) {
    console.log(usage);
  } else if (output) {
    await buildSite(path.resolve(process.env.MOTE_CALLER ?? "", output));
  } else {
    // Chunks have new names in each version.
    fs.rmSync("site", { recursive: true, force: true });
    await buildSite("site");
    console.log((await serve("site", port)).url);
  }
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  fail(1, code === "EADDRINUSE" ? `port ${port} is in use; choose another with --port` : message);
}
