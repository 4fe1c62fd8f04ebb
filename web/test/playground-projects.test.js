// The playground keeps the user's work. None of this needs WebGPU.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import { eventually, pageTest, root, write } from "./browser.js";
import { button, code, desktop, downloadedFiles, drop, linkTo, reads, removeWebGpu, retype, site } from "./site.js";

const isSaved = (page) => reads(page.locator("#save-state"), /^Saved$/);
const listed = (page, names) =>
  eventually(async () => assert.deepEqual(await page.locator("#project-list strong").allInnerTexts(), names));

async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

pageTest("projects are made, named, copied and deleted", desktop, async (page) => {
  await removeWebGpu(page);
  await page.goto(site);
  await reads(code(page), /^# A ring of light/);
  await button(page, "New").click();
  assert.equal(await page.locator("#templates img").count(), fs.globSync(`${root}/effects/templates/*.toml`).length);
  await page.getByRole("button", { name: /^minimal One emitter/ }).press("Enter");
  await reads(code(page), /^# One emitter/);
  await button(page, "Projects").click();
  await page.locator("#projects").waitFor();
  await listed(page, []);
  await page.keyboard.press("Escape");

  await page.getByLabel("Project name").fill("Größe 1/2");
  await page.getByRole("tab", { name: "Größe 1-2.toml" }).waitFor();
  write("kept.bin", "bytes");
  await drop(page.locator("#cover"), "kept.bin");
  await button(page, "kept.bin").waitFor();
  await retype(page, "# first");
  await button(page, "Projects").click();
  await button(page, "Duplicate Größe 1-2").click();
  await listed(page, ["Größe 1-2 copy", "Größe 1-2"]);
  page.once("dialog", (dialog) => dialog.accept("second"));
  await button(page, "Rename Größe 1-2 copy").click();
  await listed(page, ["second", "Größe 1-2"]);
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Delete second").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete Größe 1-2").click();
  await listed(page, ["second"]);

  await page.goto("about:blank");
  await page.goto(site);
  await reads(code(page), /^# first$/);
  assert.equal(await page.getByLabel("Project name").inputValue(), "second");
  await button(page, "Files").click();
  await button(page, "kept.bin").waitFor();
  await page.goto(`${site}#project=1`);
  await reads(page.getByRole("alert"), /kept in another browser/);
});

pageTest("the last keystroke outlasts Back and closing, and two tabs both keep their edits", desktop, async (page) => {
  await removeWebGpu(page.context());
  await page.goto(linkTo("# before"));
  await page.goto(linkTo("# a"));
  await reads(code(page), /^# a$/);
  await code(page).press("End");
  await page.keyboard.type("b");
  await page.goBack();
  await reads(code(page), /^# before$/);
  await page.goForward();
  await reads(code(page), /^# ab$/);

  // While this transaction lasts, no write can reach the database.
  const closing = await newTab(page, site);
  await reads(code(closing), /^# ab$/);
  await page.evaluate(async () => {
    const request = indexedDB.open("mote-playground");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction("projects", "readwrite").objectStore("projects");
    const hold = () => globalThis.isReleased || (store.count().onsuccess = hold);
    hold();
  });
  await code(closing).press("End");
  await closing.keyboard.type("c");
  await reads(closing.locator("#save-state"), /Saving/);
  await closing.close();
  await page.evaluate(() => (globalThis.isReleased = true));
  const other = await newTab(page, site);
  await reads(code(other), /^# abc$/);

  await retype(page, "# stale");
  await reads(page.locator("#notice"), /Another tab .* “square copy”/);
  await page.keyboard.type("!");
  await isSaved(page);
  await Promise.all([page.reload(), other.reload()]);
  await reads(code(page), /^# stale!$/);
  await reads(code(other), /^# abc$/);
  await button(page, "Projects").click();
  await listed(page, ["square copy", "square"]);
});

pageTest("storage that is full or blocked is reported, and the work can be downloaded", desktop, async (page) => {
  await removeWebGpu(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize: 500_000 });
  await page.goto(linkTo("# mine"));
  await reads(code(page), /mine/);
  write("large.bin", crypto.randomBytes(2e6));
  await drop(page.locator("#cover"), "large.bin");
  await reads(page.getByRole("alert"), /storage is full/);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin });
  await retype(page, "# there is room now");
  await isSaved(page);
  await page.reload();
  await button(page, "Files").click();
  await button(page, "large.bin").waitFor();

  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(globalThis, "localStorage", { get: refuse });
  });
  await page.goto("about:blank");
  await page.goto(site);
  await retype(page, "# unsaved");
  await reads(page.getByRole("alert"), /storage is blocked/);
  await page.goto(linkTo("# another"));
  await reads(code(page), /another/);
  await page.goBack();
  await reads(code(page), /^# unsaved$/);
  assert.equal(String((await downloadedFiles(page))["corona.toml"]), "# unsaved");
});

pageTest("a link of the first release opens, and renaming its module keeps the code", desktop, async (page) => {
  await removeWebGpu(page);
  await page.goto(
    `${site}#code=H4sIAAAAAAAAA2VOOw6CQBC9ymRsIEEksTDBaKmtPUtBYDAksGx2B5EQbmFP5RW8ABfyCC5oZzOZ9-Z9pkeZVIQhVt3atIUu0UOmO1tmBWc9vaaR4D0-nkJWddaUZOAAkUCVaDabxeG3V1MKjIWMIqoKZtKxBY3KEqZZ3QN3at4ELgaBMFiBbfpFYtj_BdoHcgkLdlQIF3su0pJcWB_hVOuUoAdN3Gj5hc6N0m3u7PzA9SCwcw-D7RiGDwgOj6TiAAAA`,
  );
  const module = (name) => Buffer.from(`fn ${name}(p: Particle) -> Force { return Force(vec3f(7.0), 0.0); }\n`);
  await reads(code(page), /Größe/);
  assert.deepEqual(await downloadedFiles(page), {
    "my-swirl.toml": Buffer.from(
      '# Größe 🔥\nmodules = ["parts/swirl.wgsl"]\n[[emitter]]\nupdate = [{ type = "swirl" }]\n',
    ),
    "parts/swirl.wgsl": module("swirl"),
  });

  const press = async (key, times) => {
    while (times-- > 0) await page.keyboard.press(key);
  };
  await code(page).press("ArrowDown");
  await page.keyboard.press("End");
  await press("ArrowLeft", '"]'.length);
  await press("Backspace", "swirl.wgsl".length);
  await page.keyboard.type("twist.wgsl");
  await press("ArrowLeft", ".wgsl".length);
  await press("Backspace", "twist".length);
  await page.keyboard.type("coil");
  await reads(page.locator("#problems"), /my-swirl\.toml:4 .*swirl/);
  await reads(page.locator(".cm-lintRange-error"), /swirl/);
  const { "my-swirl.toml": text, ...modules } = await downloadedFiles(page);
  assert.match(String(text), /"parts\/coil\.wgsl"/);
  assert.deepEqual(modules, { "parts/coil.wgsl": module("coil") });
});
