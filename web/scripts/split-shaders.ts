// `split-shaders.ts FOLDER JSON` moves the shaders that a plain effect does without into JSON, and leaves their files
// empty. The package fetches them when the library first asks for one.
import fs from "node:fs";
import path from "node:path";
import { deferredShaders } from "./deferred.ts";

const [folder = "", output = ""] = process.argv.slice(2);
const read = (file: string) => fs.readFileSync(path.join(folder, file), "utf8");
const files = fs.globSync("**/*.wgsl", { cwd: folder }).sort();

const embedded = new Set(files.filter((file) => !deferredShaders.some((pattern) => pattern.test(file))));
for (const file of embedded) for (const name of read(file).match(/(?<=^#import ")[^"]*/gm) ?? []) embedded.add(name);

const deferred = files.filter((file) => !embedded.has(file));
fs.writeFileSync(output, JSON.stringify(Object.fromEntries(deferred.map((file) => [file, read(file)]))));
for (const file of deferred) fs.writeFileSync(path.join(folder, file), "");
