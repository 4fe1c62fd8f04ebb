// The manual as static HTML pages. They keep the repository's layout, so that relative links stay as they are.
import fs from "node:fs";
import path from "node:path";
import { Marked, type Token } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const root = "..";
const policy = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

const read = (file: string) => fs.readFileSync(path.join(root, file), "utf8");
const htmlPath = (page: string) => page.replace(/README\.md$/, "index.md").replace(/\.md$/, ".html");
const titleOf = (page: string) => new Marked().parseInline(/^# (.*)/m.exec(read(page))?.[1] ?? page, { async: false });

/** In the order of the README's table, with the browser's pages after their own README. */
function listPages(): string[] {
  const readme = read("README.md");
  const pages = fs.globSync(["docs/*.md", "web/README.md", "web/docs/*.md"], { cwd: root }).sort();
  const position = (page: string) => readme.lastIndexOf(`](${page.startsWith("web/") ? "web/README.md" : page})`);
  return ["README.md", ...pages.sort((a, b) => position(a) - position(b))];
}

function write(file: string, content: string | Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

function renderPage(page: string, pages: string[], folder: string): string {
  const linkTo = (file: string) =>
    path.posix.relative(path.posix.dirname(`/manual/${page}`), path.posix.join("/manual", file));

  /** Points a link at the site's copy of its target, which it makes. */
  function relink(token: Token): void {
    if (token.type !== "link" && token.type !== "image") return;
    const [, relative, anchor = ""] = /^([^#:]+)(#.*)?$/.exec(token.href as string) ?? [];
    if (!relative) return;
    const target = path.posix.join(path.posix.dirname(page), relative);
    const effect = /^effects\/([\w-]+)\.toml$/.exec(target)?.[1];
    if (pages.includes(target)) token.href = linkTo(htmlPath(target)) + anchor;
    else if (effect) token.href = `${linkTo("../index.html")}#effect=${effect}`;
    else if (fs.statSync(path.join(root, target)).isDirectory()) Object.assign(token, { type: "em" });
    else {
      // As .txt, a browser shows a source file instead of downloading it.
      const copy = /\.(png|jpg|webp|svg)$/.test(target) ? target : `${target}.txt`;
      write(path.join(folder, copy), fs.readFileSync(path.join(root, target)));
      token.href = linkTo(copy);
    }
  }

  const body = new Marked(gfmHeadingId(), { walkTokens: relink }).parse(read(page), { async: false });
  const contents = pages.map((each) => {
    const attributes = `${each === page ? ' aria-current="page"' : ""}${each.startsWith("web/docs/") ? ' class="nested"' : ""}`;
    return `<a href="${linkTo(htmlPath(each))}"${attributes}>${titleOf(each)}</a>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(page).replace(/<.*?>/g, "")} · mote manual</title>
<link rel="icon" href="${linkTo("../icon.svg")}">
<link rel="stylesheet" href="${linkTo("../manual.css")}">
<header><a href="${linkTo("../index.html")}">Open the playground</a><a href="#manual-contents">Contents</a></header>
<main>${body}</main>
<nav id="manual-contents" aria-label="Contents">${contents.join("\n")}</nav>
</html>
`;
}

export function buildManual(folder: string): void {
  const pages = listPages();
  for (const page of pages) write(path.join(folder, htmlPath(page)), renderPage(page, pages, folder));
}
