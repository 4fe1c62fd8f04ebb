// The playground, built as ./mote web builds it and served from a sub-path, and what its tests do with it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { assertColor, eventually, folder, root, screenshot, server, write } from "./browser.js";

export const moteWeb = (...words) =>
  spawnSync(process.execPath, ["scripts/playground.ts", ...words], {
    cwd: path.join(root, "web"),
    env: { ...process.env, MOTE_CALLER: folder },
    encoding: "utf8",
    timeout: 60_000,
  });

write("some/site/mine.txt", "not the build's");
const built = moteWeb("--output", "some/site");
assert.equal(built.status, 0, built.stderr);

export const site = `${server.url}some/site/`;
export const desktop = { viewport: { width: 700, height: 420 } };
export const pack = (json) => `${site}#code=${gzipSync(json).toString("base64url")}`;
export const linkTo = (text, modules = {}, name = "square") => pack(JSON.stringify({ name, text, modules }));

export const square = (color, top = "") => `${top}
view = { camera = { type = "pixels" }, tonemap = "raw" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = [60, 90]
[emitter.draw]
shape = "square"
size = 80
color = ${color}`;

export const squareIs = (page, color) =>
  eventually(async () => assertColor((await screenshot(page.locator("canvas"))).at(60, 90), color));
export const reads = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
export const code = (page) => page.locator(".cm-content");

export async function retype(page, text) {
  await code(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** For what needs no picture, this saves compiling shaders. */
export const removeWebGpu = (page) => page.addInitScript(() => delete Navigator.prototype.gpu);

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function downloadBy(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
}

/** The files in the archive that Download gives, by path. */
export async function downloadedFiles(page) {
  const files = Object.entries(unzipSync((await downloadBy(page, "Download")).bytes));
  return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)]));
}

export async function sharedLink(page) {
  await button(page, "Share").click();
  await button(page, "Copy").waitFor();
  return page.locator("#link").inputValue();
}

/** Drags files or folders from the test's folder, as from a file manager, to the middle of an element. */
export async function drop(locator, ...names) {
  const { x, y, width, height } = await locator.boundingBox();
  const session = await locator.page().context().newCDPSession(locator.page());
  const data = { items: [], files: names.map((name) => path.join(folder, name)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height / 2, data });
  await session.detach();
}
