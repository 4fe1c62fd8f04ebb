// What the page says about the open project: its name, and whether it is saved.
import { byId } from "../dom.ts";
import { cleanName, type Project } from "./project.ts";
import type { SaveState, Workspace } from "./workspace.ts";

const nameInput = byId("name", HTMLInputElement);
const labels = { unedited: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };

export function connectName(workspace: Workspace): void {
  nameInput.oninput = () => {
    if (nameInput.value.trim()) workspace.edit({ name: cleanName(nameInput.value) });
  };
  nameInput.onblur = () => (nameInput.value = workspace.project.name);
  nameInput.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) nameInput.blur();
  };
}

export function showName({ name }: Project): void {
  document.title = `${name} · mote playground`;
  // What is being typed may end in a space, which the name does not.
  if (document.activeElement !== nameInput || cleanName(nameInput.value) !== name) nameInput.value = name;
}

export function showSaveState(state: SaveState): void {
  const label = byId("save-state", HTMLElement);
  label.textContent = labels[state.kind];
  label.classList.toggle("error", state.kind === "failed");
  byId("unsaved", HTMLElement).hidden = state.kind !== "failed";
  if (state.kind === "failed") byId("unsaved-reason", HTMLElement).textContent = state.reason;
}
