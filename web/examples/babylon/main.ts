// Sparks circle a pillar, which hides those that are behind it.
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { ImageProcessingPostProcess } from "@babylonjs/core/PostProcesses/imageProcessingPostProcess.js";
import { Scene } from "@babylonjs/core/scene.js";
import { addMote } from "./add-mote.ts";
import sparks from "./sparks.toml";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const babylon = new WebGPUEngine(canvas, { adaptToDeviceRatio: true, antialias: false });
await babylon.initAsync();
// Otherwise a slow GPU falls ever further behind.
babylon.maxFramesInFlight = 2;
addEventListener("resize", () => babylon.resize());

const scene = new Scene(babylon);
scene.clearColor = Color4.FromHexString("#06060cff").toLinearSpace();
const camera = new TargetCamera("camera", new Vector3(0, 0, -6), scene);
const sun = new DirectionalLight("sun", new Vector3(2, -1, 3), scene);
sun.diffuse = Color3.FromHexString("#3050a0");
sun.specular = Color3.Black();
CreateCylinder("pillar", { diameter: 1.4, height: 8, tessellation: 48 }, scene);

const engine = await addMote(camera);
new ImageProcessingPostProcess("display", 1, camera);

const effect = await engine.load(sparks);
effect.spawn();

babylon.runRenderLoop(() => scene.render());
