// A three.js scene's lights and fog, as a view takes them.
import * as THREE from "three/webgpu";
import type { Light, ViewOptions } from "../index.ts";

const maxLights = 128;
// A view has one directional light, and the others become point lights this far away.
const distantLightDistance = 1e4;

const positionOf = ({ matrixWorld }: THREE.Object3D) => new THREE.Vector3().setFromMatrixPosition(matrixWorld);
const directionOf = (light: THREE.DirectionalLight | THREE.SpotLight) =>
  positionOf(light.target).sub(positionOf(light)).normalize();

/** What a white Lambertian surface that faces it shows. */
const radianceOf = ({ color, intensity }: THREE.Light) => color.clone().multiplyScalar(intensity / Math.PI);
const brightnessOf = ({ color, intensity }: THREE.Light) => (color.r + color.g + color.b) * intensity;

function ambientOf(lights: THREE.Light[]): THREE.Color {
  const sum = new THREE.Color(0);
  for (const light of lights) {
    if (light instanceof THREE.AmbientLight) sum.add(radianceOf(light));
    if (light instanceof THREE.HemisphereLight) {
      const mean = new THREE.Color().lerpColors(light.color, light.groundColor, 0.5);
      sum.add(mean.multiplyScalar(light.intensity / Math.PI));
    }
  }
  return sum;
}

function distantLight(light: THREE.DirectionalLight, center: THREE.Vector3): Light {
  return {
    position: directionOf(light).multiplyScalar(-distantLightDistance).add(center).toArray(),
    color: radianceOf(light)
      .multiplyScalar(distantLightDistance ** 2)
      .toArray(),
  };
}

function localLight(light: THREE.PointLight | THREE.SpotLight, center: THREE.Vector3): Light {
  const position = positionOf(light);
  // A view's lights fall off with the square of the distance. Another decay is matched at the centre.
  const decayCorrection = Math.max(position.distanceTo(center), 1) ** (2 - light.decay);
  const point = {
    position: position.toArray(),
    color: radianceOf(light).multiplyScalar(decayCorrection).toArray(),
    range: light.distance || undefined,
  };
  if (!(light instanceof THREE.SpotLight)) return point;
  const angle = THREE.MathUtils.radToDeg(light.angle);
  return { ...point, type: "spot", direction: directionOf(light).toArray(), angle, penumbra: light.penumbra };
}

function fogOf({ fog }: THREE.Scene): ViewOptions["fog"] {
  if (!fog) return undefined;
  const color = fog.color.toArray();
  if ("density" in fog) return { color, density: fog.density, squared: true };
  return { color, start: fog.near, end: Math.max(fog.far, fog.near * 1.001 + 1e-6) };
}

/** For particles around these objects. */
export function environmentOf(
  scene: THREE.Scene,
  all: THREE.Light[],
  objects: THREE.Object3D[],
): Pick<ViewOptions, "light" | "lights" | "fog"> {
  const center = objects.reduce((sum, each) => sum.add(positionOf(each)), new THREE.Vector3());
  center.divideScalar(objects.length);
  const lights = all.filter((light) => brightnessOf(light) > 0);
  const [sun, ...others] = lights
    .filter((light) => light instanceof THREE.DirectionalLight)
    .filter((light) => directionOf(light).lengthSq() > 0)
    .sort((a, b) => brightnessOf(b) - brightnessOf(a));
  const irradiance = (light: THREE.Light) => brightnessOf(light) / (positionOf(light).distanceToSquared(center) + 1);
  const locals = lights
    .filter((light) => light instanceof THREE.PointLight || light instanceof THREE.SpotLight)
    .filter((light) => light instanceof THREE.PointLight || (light.angle > 0 && directionOf(light).lengthSq() > 0))
    .sort((a, b) => irradiance(b) - irradiance(a));
  return {
    light: {
      direction: sun ? directionOf(sun).toArray() : [0, -1, 0],
      color: sun ? radianceOf(sun).toArray() : [0, 0, 0],
      ambient: ambientOf(lights).toArray(),
    },
    lights: [
      ...others.map((light) => distantLight(light, center)),
      ...locals.map((light) => localLight(light, center)),
    ].slice(0, maxLights),
    fog: fogOf(scene),
  };
}
