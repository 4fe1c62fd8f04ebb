// A new project that has installed the packed tarball, as users do.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "vite";
import { folder, root, server, write } from "./browser.js";

export const project = `${folder}/project`;
export const run = (program, words, cwd = project) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();

write("project/package.json", '{ "type": "module" }');
const pack = ["pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", project];
const tarball = run("npm", pack, `${root}/web`).split("\n").at(-1);
run("npm", ["install", "--offline", "--no-audit", "--no-fund", "--loglevel=error", tarball]);

/** Gives the project, or a folder in it, one of this package's development dependencies. */
export function link(name, { from = name, into = "" } = {}) {
  const target = path.join(project, into, "node_modules", name);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.symlinkSync(`${root}/web/node_modules/${from}`, target);
}

/** Makes a production build of a folder of the project, and gives its URL. */
export async function buildSite(name, config = {}) {
  await build({ root: `${project}/${name}`, base: "./", logLevel: "error", ...config });
  return `${server.url}project/${name}/dist/`;
}

/** With the strict settings that a new project has. */
export function checkTypes(...files) {
  const flags =
    "--noEmit --strict --skipLibCheck --module preserve --target es2022 --jsx react-jsx --allowImportingTsExtensions".split(
      " ",
    );
  run(`${root}/web/node_modules/.bin/tsc`, [...flags, ...files]);
}

/** The code blocks of a document, under one heading, as they are written there. */
export function snippets(document, heading) {
  const section = fs
    .readFileSync(`${root}/${document}`, "utf8")
    .split(/^#+ /m)
    .find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
}
