// A lamp that trails sparks around a pillar.
import { Particles } from "mote-particles/three";
import * as THREE from "three/webgpu";
import sparks from "./sparks.toml";

const renderer = new THREE.WebGPURenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 0, 6);
const pillar = new THREE.Mesh(
  new THREE.CylinderGeometry(0.7, 0.7, 8, 48),
  new THREE.MeshStandardMaterial({ color: 0x3050a0 }),
);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-2, 1, 3);
const lamp = new THREE.PointLight(0xff9040, 3);
lamp.add(new Particles(renderer, sparks));
const scene = new THREE.Scene().add(pillar, sun, lamp);
scene.background = new THREE.Color(0x06060c);

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const timer = new THREE.Timer();
let angle = 0;
await renderer.setAnimationLoop(() => {
  angle += 5 * Math.min(timer.update().getDelta(), 0.25);
  lamp.position.set(1.6 * Math.cos(angle), -0.8 * Math.sin(angle), 1.6 * Math.sin(angle));
  renderer.render(scene, camera);
});
