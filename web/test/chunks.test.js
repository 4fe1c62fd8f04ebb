// What a page downloads besides mote.js, and when.
import assert from "node:assert/strict";
import { assertNear, births, burst, openEngine, ranges, spawning } from "./births.js";
import { open, pageTest, watchChunks, write } from "./browser.js";
import { square } from "./effects.js";

const emitter = (keys) => `[[emitter]]\nbursts = [{ count = 1 }]\n${keys}`;

/** Gives a function that loads an effect into one player, and returns the chunks that this fetched. */
async function loader(page) {
  const takeChunks = watchChunks(page);
  await open(page, "<canvas></canvas>");
  await page.evaluate(async () => {
    globalThis.player = await mote.Player.create(document.querySelector("canvas"));
    player.pause();
  });
  return async (text) => {
    await page.evaluate((text) => player.load({ text }), text);
    return takeChunks();
  };
}

pageTest("a chunk is fetched once, by the first effect that needs it", {}, async (page) => {
  const load = await loader(page);
  assert.deepEqual(await load(square), []);
  assert.deepEqual(await load(emitter('draw = { type = "point" }')), []);
  assert.deepEqual(await load(emitter('draw = { texture = "effects/sprites/glow.png" }')), ["image"]);
  assert.deepEqual(await load(emitter('draw = { type = "ribbon" }')), ["deferred"]);
  assert.deepEqual(
    await load(emitter('draw = []\nspawn = [{ type = "image", file = "effects/sprites/star.png" }]')),
    [],
  );
});

pageTest("a morph brings its own code and shaders", {}, async (page) => {
  await openEngine(page);
  const morph = 'update = [{ type = "morph", to = [{ type = "sphere", radius = 0 }], amount = 1 }]';
  const rows = await births(page, spawning('type = "box"', `${burst(50)}\nposition = [1, 2, 3]\n${morph}`));
  assertNear(ranges(rows, 0, 1, 2), [1, 1, 2, 2, 3, 3]);
});

pageTest("deferred code reports its problems at their place", {}, async (page) => {
  const load = await loader(page);
  write("bad.fga", "2, 2, two");
  const field = emitter('update = [{ type = "vector_field", file = "bad.fga" }]');
  await assert.rejects(load(field), /effect:3:\d+: .*bad\.fga.*two/);
});

pageTest("a chunk that cannot be fetched fails only the effect that needs it", { expected: /404/ }, async (page) => {
  await page.route(/mote-deferred/, (route) => route.fulfill({ status: 404 }));
  const load = await loader(page);
  for (const draw of ['type = "mesh", mesh = "box"', 'type = "ribbon"'])
    await assert.rejects(load(emitter(`draw = { ${draw} }`)), /a part of mote cannot be fetched.*mote-deferred/);
  assert.deepEqual(await load(square).then(() => page.evaluate(() => player.info.emitters.length)), 1);
});
