// Downloading an effect, and sharing it as a link.
import { byId, make } from "./dom.ts";
import { toFragment } from "./link.ts";
import { filesOf, modulesOf, type Project } from "./project.ts";

const revokeDelayMilliseconds = 60_000;

export function download(project: Project): void {
  for (const [file, text] of filesOf(project)) {
    // Some browsers would append ".txt" to the name of a text/plain file.
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    make("a", { href, download: file.slice(file.lastIndexOf("/") + 1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), revokeDelayMilliseconds);
  }
}

export async function share(project: Project): Promise<void> {
  const link = byId("link", HTMLInputElement);
  const copy = byId("copy", HTMLButtonElement);
  link.value = new URL(await toFragment({ ...project, modules: modulesOf(project) }), location.href).href;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it by hand";
    }
  };
  byId("sharing", HTMLDialogElement).showModal();
}
