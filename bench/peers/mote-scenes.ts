// The effects that mote's browser package is timed on, and the cameras that see them.
import { seededRandom, view } from "./scene.ts";

export interface Scene {
  /** Each is loaded once and has one instance. */
  effects: { text: string; place: [x: number, y: number, z: number] }[];
  camera: { view: number[]; projection: number[] };
}

/** Longer than any particle's lifetime, so the live count is steady by then. */
export const settleSeconds = 2.5;

const particlesPerEmitter = 300;
const gridSpacing = 3;
const aspect = view.width / view.height;

/** A number within 20% of this one, and a different one each time. */
type Vary = (typical: number) => number;

/** The modules that set an effect's shaders apart from those of the other variations. */
function variations(vary: Vary): { shape: string; force: string }[] {
  const shapes = [`{ type = "sphere", radius = ${vary(0.2)} }`, `{ type = "disc", radius = ${vary(0.3)} }`];
  const forces = [
    `{ type = "turbulence", strength = ${vary(2)}, size = ${vary(0.5)} }`,
    `{ type = "wind", velocity = [${vary(0.4)}, ${vary(0.5)}, 0], rate = ${vary(1)} }`,
    `{ type = "vortex", speed = ${vary(1)}, radius = ${vary(0.5)}, rate = ${vary(1)} }`,
    `{ type = "attract", center = [0, ${vary(1)}, 0], strength = ${vary(0.8)} }`,
    `{ type = "orbit", speed = ${vary(90)} }`,
  ];
  return shapes.flatMap((shape) => forces.map((force) => ({ shape, force })));
}

/**
 * Flames, smoke and sparks. A number in the file is a uniform, but one in an expression is compiled in: `literal` is in
 * an expression of each emitter's simulation and of its draw.
 */
function campfire(index: number, literal: () => string): string {
  const random = seededRandom(index + 1);
  const vary: Vary = (typical) => Number((typical * (0.8 + 0.4 * random())).toPrecision(5));
  const choices = variations(vary);
  const { shape, force } = choices[index % choices.length] as (typeof choices)[number];

  const emitter = (name: string, speed: number, spread: number, gravity: number) => {
    const lifetime = vary(1.5);
    return `[[emitter]]
name = "${name}"
rate = ${particlesPerEmitter / lifetime}
lifetime = { min = ${0.75 * lifetime}, max = ${1.25 * lifetime} }
spawn = [${shape}, { type = "directional_velocity", speed = { min = ${vary(speed / 2)}, max = ${vary(speed)} }, spread = ${vary(spread)} }]
update = [{ type = "gravity", acceleration = [0, ${vary(gravity)}, 0] }, { type = "drag", rate = "${literal()} + 0.2 * p.age" }, ${force}]

[emitter.draw]
opacity = { curve = [[0, 0], [${vary(0.15)}, ${vary(0.6)}], [1, 0]], times = "${literal()} + 0.4 * random()" }`;
  };

  return `seed = ${index}

${emitter("flames", 1, 20, 0.6)}
size = { curve = [[0, ${vary(0.25)}], [1, ${vary(0.08)}]] }
color = { curve = [[0, [${vary(2)}, ${vary(0.8)}, ${vary(0.2)}]], [1, [${vary(1)}, ${vary(0.1)}, ${vary(0.02)}]]] }

${emitter("smoke", 1.2, 30, 0.4)}
blend = "alpha"
size = { curve = [[0, ${vary(0.15)}], [1, ${vary(0.5)}]] }
color = { curve = [[0, [${vary(0.3)}, ${vary(0.25)}, ${vary(0.2)}]], [1, [${vary(0.1)}, ${vary(0.1)}, ${vary(0.1)}]]] }

${emitter("sparks", 3, 50, -2)}
size = { min = ${vary(0.01)}, max = ${vary(0.025)} }
stretch = ${vary(0.05)}
color = { curve = [[0, [${vary(8)}, ${vary(4)}, ${vary(1)}]], [1, [${vary(2)}, ${vary(0.3)}, ${vary(0.05)}]]] }
`;
}

function translation(x: number, y: number, z: number): number[] {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

/** Looks along -z, with a vertical field of view of 53°: the view is as high as it is distant. */
function perspectiveCamera(distance: number): Scene["camera"] {
  const [near, far] = [0.1, 100];
  const depthScale = far / (near - far);
  return {
    view: translation(0, -0.75, -distance),
    projection: [2 / aspect, 0, 0, 0, 0, 2, 0, 0, 0, 0, depthScale, -1, 0, 0, near * depthScale, 0],
  };
}

/** A square grid of effects, stretched to fill the view. */
function campfires(side: number, literal: () => string): Scene {
  const offset = (cell: number) => (cell - (side - 1) / 2) * gridSpacing;
  return {
    effects: Array.from({ length: side ** 2 }, (_, index) => ({
      text: campfire(index, literal),
      place: [aspect * offset(index % side), offset(Math.floor(index / side)), 0],
    })),
    camera: perspectiveCamera((side + 1) * gridSpacing),
  };
}

const sameLiteral = () => "0.6";

function distinctLiterals(): () => string {
  let made = 0;
  return () => (0.6 + ++made * 1e-5).toFixed(5);
}

/** bench/scene.toml as `mote bench` fills it in, under the equivalent of its `pixels` camera. */
function sprites(count: number, width: number): Scene {
  const text = `[[emitter]]
rate = ${count * 0.6}
capacity = ${Math.floor(count * 1.01) + 100}
lifetime = { min = 1, max = 2.33333 }
position = "viewport * vec2f(random(), random())"
velocity = { min = [-60, -60], max = [60, 60] }
update = [{ type = "gravity", acceleration = [0, 20] }, { type = "bounds", min = [0, 0], max = "viewport", bounce = 1 }]

[emitter.draw]
color = { curve = [[0, [1, 0.65, 0.25]], [1, [0.25, 0.1, 0.4]]] }
opacity = 0.05
size = ${width}
size_unit = "pixels"
`;
  const projection = [2 / view.width, 0, 0, 0, 0, -2 / view.height, 0, 0, 0, 0, -0.5, 0, 0, 0, 0, 1];
  return {
    effects: [{ text, place: [0, 0, 0] }],
    camera: { view: translation(-view.width / 2, -view.height / 2, -1), projection },
  };
}

export const scenes = new Map<string, (spriteCount: number) => Scene>([
  ["effects-1", () => campfires(1, sameLiteral)],
  ["effects-100", () => campfires(10, sameLiteral)],
  ["distinct-100", () => campfires(10, distinctLiterals())],
  ["sprites-3", (count) => sprites(count, 3)],
]);
