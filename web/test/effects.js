export const ground = [0, 0, 0x33];
export const red = [255, 0, 0x33];
export const isOrange = ([r, g, b]) => r > g && g > b + 30;

/** A square, 20 CSS pixels wide, that starts in the middle and follows the pointer. */
export const square = `
params.tint = [1, 0, 0]
view = { camera = { type = "pixels" }, tonemap = "raw", background = "#000033" }
[[emitter]]
bursts = [{ count = 1 }]
lifetime = inf
position = "viewport / 2"
update = [{ type = "set", position = "pointer", when = "pointer_active" }]
draw = { shape = "square", size = 20, color = "params.tint" }
`;

/** Every kind of randomness and force, and no chaos. */
export const fountain = `
seed = 5
params.lift = 1
[[emitter]]
name = "drops"
rate = 500
bursts = [{ time = 0.5, count = 100 }]
lifetime = { min = 1, max = 2.5 }
attributes = { weight = { min = 0.5, max = 2 } }
spawn = [{ type = "sphere", radius = 0.3 }, { type = "box", size = [1, 2, 3] }]
velocity = { min = [-1, 1, -1], max = [1, 3, 1], times = "params.lift" }
update = [
  { type = "gravity", acceleration = [0, -2, 0] },
  { type = "drag", rate = "0.5 / p.weight" },
  { type = "attract", center = [0, 20, 0], strength = 10, falloff = 1 },
]
`;
