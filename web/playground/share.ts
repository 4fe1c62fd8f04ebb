// The dialog that shares a project as a link.
import { byId } from "./dom.ts";
import { toFragment } from "./project/link.ts";
import type { Project } from "./project/project.ts";

const maxNamedFiles = 8;

function describeOmitted(paths: string[]): string {
  if (paths.length === 0) return "";
  const more = paths.length > maxNamedFiles ? ` and ${paths.length - maxNamedFiles} more` : "";
  return `A link holds at most 1 MiB, so this one leaves out ${paths.slice(0, maxNamedFiles).join(", ")}${more}.`;
}

export async function share(project: Project): Promise<void> {
  const link = byId("link", HTMLInputElement);
  const copy = byId("copy", HTMLButtonElement);
  let warning: string;
  try {
    const { fragment, omitted } = await toFragment(project);
    link.value = new URL(fragment, location.href).href;
    warning = describeOmitted(omitted);
  } catch (error) {
    link.value = "";
    warning = (error as Error).message;
  }
  byId("link-row", HTMLElement).hidden = link.value === "";
  byId("link-warning", HTMLElement).hidden = warning === "";
  byId("link-omits", HTMLElement).textContent = warning;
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
