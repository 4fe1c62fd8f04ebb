import { make } from "../dom.ts";
import { notify } from "../notice.ts";
import { usedFiles } from "../project/check.ts";
import { effectFile, withParams, type Project } from "../project/project.ts";
import { zip } from "./archive.ts";
import { isInside } from "./paths.ts";

const revokeDelayMilliseconds = 60_000;

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), revokeDelayMilliseconds);
}

/** The text can list a module at any path, but an archive must unpack inside its own folder. */
const archivePath = (path: string) => (isInside(path) ? path : `outside/${path.replace(/[/\\:]/g, "_")}`);

/** One archive, with the effect at its root and every file that it uses at the path that it names. */
export async function download(project: Project): Promise<void> {
  const used = Object.entries(await usedFiles(project));
  const files = used.map(([path, content]): [string, Blob | string] => [archivePath(path), content]);
  saveFile(`${project.name}.zip`, await zip([...files, [effectFile(project), withParams(project)]]));
  const moved = used.map(([path]) => path).filter((path) => !isInside(path));
  if (moved.length > 0)
    notify(`An archive cannot hold the path ${moved.join(" or ")}. Look in its folder “outside”, and change the path.`);
}
