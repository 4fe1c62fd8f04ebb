// The React component and hook, in a new project that has installed the tarball.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { eventually, frames, pageTest, shows, write } from "./browser.js";
import { ground, red, square } from "./effects.js";
import { buildSite, checkTypes, link, project, snippets } from "./project.js";

for (const name of ["vite", "react", "react-dom", "@types/react"]) link(name);
const snippet = (heading) => snippets("web/docs/react.md", heading)[0];
const fixed = square.replace('"viewport / 2"', "[30, 25, 0]");
const files = {
  "vite.config.js": snippets("web/docs/bundlers.md", "Vite")[0],
  "env.d.ts": snippets("web/docs/bundlers.md", "Types")[0],
  "sparks.toml": `params.heat = 0\n${square.replace('"params.tint"', '"vec3f(params.heat, 1 - params.heat, 0)", blend = "alpha"')}`,
  "component.tsx": snippet("The component"),
  "torch.tsx": snippet("The hook"),
  "typed.tsx": snippet("Typed params"),
  "documented.jsx": `import { Sparks } from "./component.tsx";
    import { Torch } from "./torch.tsx";
    export const documented = <><Sparks heat={1} /><Torch /></>;`,
  "server.jsx": `import { renderToString } from "react-dom/server";
    import { documented } from "./documented.jsx";
    export const html = renderToString(documented);`,
  "main.jsx": `import { Mote } from "mote-particles/react";
    import { Activity, StrictMode } from "react";
    import { flushSync } from "react-dom";
    import { hydrateRoot } from "react-dom/client";
    import { documented } from "./documented.jsx";

    const root = hydrateRoot(document.querySelector("main"), <StrictMode>{documented}</StrictMode>);
    const render = (children) => flushSync(() => root.render(<StrictMode>{children}</StrictMode>));
    const app = (globalThis.app = { events: [], ref: { current: null }, clear: () => render(null) });
    app.show = ({ text, mode = "visible", ...props }) =>
      render(
        <Activity mode={mode}>
          <Mote
            src={{ text, files: { unused: new URL("unused", location.href) } }}
            ref={app.ref}
            adaptive={false}
            onLoad={() => app.events.push("load")}
            onError={({ message }) => app.events.push(message)}
            {...props}
          >
            fallback
          </Mote>
        </Activity>,
      );`,
};
for (const [name, contents] of Object.entries(files)) write(`project/app/${name}`, contents);

await buildSite("app", { build: { ssr: "server.jsx", outDir: "server" } });
const { html } = await import(`${project}/app/server/server.js`);
write(
  "project/app/index.html",
  `<!doctype html><style>body { margin: 0 } .small { width: 60px; height: 50px }</style>
  <main>${html}</main><script type="module" src="main.jsx"></script>`,
);
// Only React's development build has StrictMode's checks and hydration's warnings.
const site = await buildSite("app", { define: { "process.env.NODE_ENV": '"development"' } });

test('the entry point begins with "use client"', () => {
  const built = fs.readFileSync(`${project}/node_modules/mote-particles/dist/react/index.js`, "utf8");
  assert.match(built, /^"use client";/);
});

test("params are typed", () => {
  write(
    "project/app/mistakes.tsx",
    `import type { Player, TextSource } from "mote-particles";
    import { Mote, useMote } from "mote-particles/react";
    import { useRef } from "react";
    import imported from "./sparks.toml";
    interface Params { heat: number; wind: [number, number, number] }
    declare const sparks: TextSource<Params>;
    <Mote src={sparks} params={{ wind: [1, 0, 0], heat: undefined }} ref={useRef<Player>(null)} />;
    <Mote src="sparks.toml" params={{ any: "#fff", other: [1, 2, 3] }} onLoad={(player) => player.play()} />;
    <Mote<Params> src={imported} params={{ heat: 1 }} />;
    useMote({ text: "" }, { params: { any: 1 } });
    ${[
      "<Mote src={sparks} params={{ haet: 1 }} />",
      '<Mote src={sparks} params={{ heat: "1" }} />',
      "<Mote<Params> src={imported} params={{ wind: [1, 0] }} />",
      "<Mote src={imported} params={{ any: true }} />",
      "<Mote src={sparks} ref={useRef<HTMLDivElement>(null)} />",
      "useMote(sparks, { params: { heat: 1, haet: 1 } })",
      'useMote<Params>("sparks.toml", { params: { heat: [1] } })',
    ]
      .map((mistake) => `// @ts-expect-error\n${mistake};`)
      .join("\n")}`,
  );
  checkTypes(...["env.d.ts", "component.tsx", "torch.tsx", "typed.tsx", "mistakes.tsx"].map((name) => `app/${name}`));
});

pageTest("it hydrates, follows its props and frees all, under StrictMode", {}, async (page) => {
  const show = (props) => page.evaluate((given) => globalThis.app.show(given), { text: fixed, ...props });
  const showSmall = (props) => show({ className: "small", ...props });
  const takeEvents = async () => {
    await page.waitForFunction(() => globalThis.app.events.length > 0);
    return page.evaluate(() => globalThis.app.events.splice(0));
  };
  const time = () => page.evaluate(() => globalThis.app.ref.current.time);
  const liveAfterUnmount = async () => {
    await page.evaluate(() => globalThis.app.clear());
    await frames(page, 5);
    // Players share a pool of read-back buffers, which grows with the frames in flight.
    return page.evaluate(() => [...gpu.live].filter(({ label }) => label !== "a read-back").length);
  };

  await page.goto(site);
  await shows(page, 200, 100, [255, 0, 0]);
  await shows(page, 50, 250, [0, 255, 0]);
  await shows(page, 5, 250, [255, 255, 255]);
  assert.equal(await page.locator("main").innerText(), "");
  const shared = await liveAfterUnmount();

  await show({ params: { tint: [0, 1, 0] } });
  assert.deepEqual(await takeEvents(), ["load"]);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 400, height: 225 });
  await shows(page, 30, 25, [0, 255, 0x33]);

  await showSmall({ params: { tint: "#ffff00" }, paused: true });
  await shows(page, 30, 25, [255, 255, 0x33]);
  await shows(page, 58, 48, ground);
  const pausedAt = await time();
  assert.ok(pausedAt > 0);
  await showSmall({ params: { tnit: 1 }, paused: true });
  await showSmall({ params: { tnit: 1 }, paused: true });
  await shows(page, 30, 25, red);
  assert.match((await takeEvents()).join("|"), /^[^|]*tnit[^|]*$/);
  assert.equal(await time(), pausedAt);
  await showSmall({ transparent: true });
  await shows(page, 2, 2, [255, 255, 255]);
  await eventually(async () => assert.ok((await time()) > pausedAt));

  await showSmall({ text: "[[emitter]]\nrat = 1" });
  assert.match((await takeEvents()).join("|"), /^effect:2:1: [^|]*$/);
  await page.getByText("fallback").waitFor();
  assert.equal(await page.locator("canvas").isVisible(), false);
  // The first of these is superseded while it loads, so its mistake is not reported.
  await page.evaluate((text) => {
    globalThis.app.show({ text: "[[emitter]]\nlifetme = 1", className: "small" });
    globalThis.app.show({ text, className: "small", params: { tint: [0, 1, 0] } });
  }, fixed);
  await shows(page, 30, 25, [0, 255, 0x33]);
  assert.equal(await page.locator("main").innerText(), "");
  assert.deepEqual(await takeEvents(), ["load"]);

  // StrictMode runs the effects of a component that comes back twice, with its canvas already there.
  await showSmall({ mode: "hidden" });
  await showSmall({});
  assert.deepEqual(await takeEvents(), ["load"]);
  await shows(page, 30, 25, red);

  // Unmounted in the middle of a load.
  await page.evaluate(() => globalThis.app.clear());
  await show({});
  await frames(page, 1);
  await page.evaluate(() => globalThis.app.clear());
  await page.evaluate(() => globalThis.app.events.splice(0));
  await show({});
  await takeEvents();
  await eventually(async () => assert.equal(await liveAfterUnmount(), shared));
  assert.deepEqual(await page.evaluate(() => [gpu.devices.length, globalThis.app.ref.current]), [1, null]);
});

pageTest("without WebGPU, visitors see the children alone", { expected: /^mote: .*not have WebGPU/ }, async (page) => {
  let warnings = 0;
  page.on("console", (message) => (warnings += message.type() === "warning"));
  await page.addInitScript(() => delete Navigator.prototype.gpu);
  await page.goto(site);
  await page.getByText("Sparks fly").waitFor();
  await page.getByText("this browser does not have WebGPU").waitFor();
  await frames(page, 10);
  assert.equal(await page.locator("canvas:visible").count(), 0);
  assert.equal(warnings, 2);
});
