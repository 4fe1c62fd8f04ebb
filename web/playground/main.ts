import { UrlState } from "./url-state.ts";
import { byId } from "./dom.ts";
import { Editor } from "./editor.ts";
import { download, share } from "./export.ts";
import { Gallery } from "./gallery.ts";
import { notifyFailure } from "./notice.ts";
import { Preview } from "./preview.ts";
import { listProblems } from "./problem-list.ts";

const editor = new Editor((project) => {
  urlState.scheduleSave(project);
  preview.edit(project);
});

const preview = new Preview((problems) => {
  editor.showProblems(problems);
  listProblems(problems, (problem) => editor.goTo(problem));
});

const gallery = new Gallery((fragment) => void urlState.navigate(fragment));

const urlState = new UrlState({
  opened(project) {
    document.title = `${project.name} · mote playground`;
    gallery.close();
    editor.open(project);
    preview.open(project);
  },
  failed: (reason) => gallery.open(reason),
});

byId("open-gallery", HTMLButtonElement).onclick = () => gallery.open();
byId("download", HTMLButtonElement).onclick = () => download(editor.project);
byId("share", HTMLButtonElement).onclick = () => share(editor.project).catch(notifyFailure);
