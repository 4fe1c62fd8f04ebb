import { movedCamera } from "./camera.ts";
import { CaptureDialog } from "./capture/dialog.ts";
import { catalog, starterName } from "./catalog.ts";
import { byId, closeDialogs } from "./dom.ts";
import { Editor } from "./editor.ts";
import { download } from "./files/download.ts";
import { acceptDrops } from "./files/drop.ts";
import { readProject } from "./files/import.ts";
import { FilePanel } from "./files/panel.ts";
import { chooseFiles, type Picked } from "./files/pick.ts";
import { Gallery } from "./gallery.ts";
import { dismissNotice, notify, notifyFailure } from "./notice.ts";
import { Preview } from "./preview.ts";
import { listProblems } from "./problem-list.ts";
import { effectFragment, templateFragment } from "./project/link.ts";
import { ProjectList } from "./project/list.ts";
import type { Project } from "./project/project.ts";
import { connectName, showName, showSaveState } from "./project/status.ts";
import { Workspace } from "./project/workspace.ts";
import { share } from "./share.ts";

const editor = new Editor((change) => workspace.edit(change));

let hasProblems = false;

const preview = new Preview({
  problemsFound(problems) {
    hasProblems = problems.length > 0;
    editor.showProblems(problems);
    listProblems(problems, (problem) => editor.goTo(problem));
  },
  paramsChanged: (params) => workspace.edit({ params }),
  viewKept: (edit) => editor.editEffect(edit),
});

const workspace: Workspace = new Workspace({
  opened(project) {
    // A dialog would go on showing the project that was left.
    closeDialogs();
    // An Undo there belongs to the project that was left.
    dismissNotice();
    showName(project);
    editor.open(project);
    preview.open(project);
    filePanel.refresh();
  },
  edited(project) {
    showName(project);
    editor.update(project);
    preview.update(project, editor.isReportingGesture);
    filePanel.refresh();
  },
  saveStateChanged: showSaveState,
  copied: ({ name }) => notify(`Another tab has changed this project, so your edits here are saved as “${name}”.`),
  failedToOpen: (reason) => gallery.open(reason),
});

const starterFirst = catalog.templates.toSorted(
  (a, b) => Number(b.name === starterName) - Number(a.name === starterName),
);
const templates = new Gallery("templates", starterFirst, (name) => void workspace.navigate(templateFragment(name)));
const gallery = new Gallery("gallery", catalog.effects, (name) => void workspace.navigate(effectFragment(name)));
const projectList = new ProjectList(workspace);
const filePanel = new FilePanel(workspace, (path) => editor.writePath(path), receive);
const captureDialog = new CaptureDialog();

/** Opens an effect or an archive as a new project, and adds anything else to the open one. */
async function openOrAdd(picked: Picked, isOnText: boolean): Promise<void> {
  closeDialogs();
  const project = await readProject(picked);
  if (project) return workspace.import(project);
  const path = await filePanel.add(picked);
  if (isOnText && path !== undefined) editor.writePath(path);
}

function receive(picked: Picked, isOnText = false): void {
  openOrAdd(picked, isOnText).catch(notifyFailure);
}

acceptDrops({
  over: (event) => editor.moveCursorTo(event),
  files: receive,
  path: (path) => editor.writePath(path),
});
connectName(workspace);

/** Gives out the project, and says how it differs from what the preview shows. */
function giveOut(give: (project: Project) => Promise<void>): Promise<void> {
  if (hasProblems) notify("This version has a mistake, and will not play until that is fixed.");
  else if (preview.player && movedCamera(preview.player))
    notify("It has the camera of the text. For the view that you have moved to, press “Keep this view” first.");
  return give(workspace.project);
}

const actions: Record<string, () => unknown> = {
  "open-templates": () => templates.open(),
  "open-projects": () => projectList.open(),
  "open-gallery": () => gallery.open(),
  "open-file": () => chooseFiles({ accept: ".zip,.toml" }, receive),
  "open-help": () => byId("help", HTMLDialogElement).showModal(),
  "open-capture": () => captureDialog.open(workspace.project, preview.player),
  download: () => giveOut(download),
  "download-unsaved": () => download(workspace.project),
  "download-unshared": () => download(workspace.project),
  share: () => giveOut(share),
};
for (const [id, action] of Object.entries(actions))
  byId(id, HTMLButtonElement).onclick = () => Promise.resolve(action()).catch(notifyFailure);
