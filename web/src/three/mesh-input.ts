// Keeps an effect's `input` in step with a three.js Mesh or SkinnedMesh.
import * as THREE from "three/webgpu";
import type { Instance, Mesh } from "../index.ts";

type Attribute = THREE.BufferAttribute | THREE.InterleavedBufferAttribute;

/** Whether it is interleaved, quantised or neither. */
function floatsOf(attribute: Attribute | undefined) {
  if (!attribute) return undefined;
  const { count, itemSize: components, array } = attribute;
  if (array instanceof Float32Array && array.length === count * components) return { data: array, components };
  const data = new Float32Array(count * components);
  for (let i = 0; i < data.length; i++) data[i] = attribute.getComponent(Math.floor(i / components), i % components);
  return { data, components };
}

const versionOf = (attribute: Attribute) => ("data" in attribute ? attribute.data : attribute).version;

function describe(mesh: THREE.Mesh): Mesh {
  const { index, attributes } = mesh.geometry;
  const count = attributes.position?.count ?? 0;
  const hasColors = [mesh.material].flat().some(({ vertexColors }) => vertexColors);
  // A rigid mesh is bound to one joint, so that moving it costs one matrix.
  const joints =
    mesh instanceof THREE.SkinnedMesh
      ? { jointIndices: floatsOf(attributes.skinIndex), jointWeights: floatsOf(attributes.skinWeight) }
      : { jointIndices: new Uint8Array(4 * count), jointWeights: new Uint8Array(4 * count).fill(1) };
  return {
    positions: floatsOf(attributes.position) ?? [],
    normals: floatsOf(attributes.normal),
    colors: hasColors ? floatsOf(attributes.color) : undefined,
    indices: index ? (index.array instanceof Uint8Array ? Uint16Array.from(index.array) : index.array) : undefined,
    ...joints,
  };
}

/** Each joint's matrix, from the geometry's space to the emitter's. */
function poseOf(mesh: THREE.Mesh, emitter: THREE.Object3D): Float32Array {
  const emitterFromMesh = emitter.matrixWorld.clone().invert().multiply(mesh.matrixWorld);
  if (!(mesh instanceof THREE.SkinnedMesh)) return Float32Array.from(emitterFromMesh.elements);
  const { bones, boneInverses } = mesh.skeleton;
  emitterFromMesh.multiply(mesh.bindMatrixInverse);
  const pose = new Float32Array(16 * bones.length);
  const joint = new THREE.Matrix4();
  for (const [i, bone] of bones.entries()) {
    joint.multiplyMatrices(emitterFromMesh, bone.matrixWorld).multiply(boneInverses[i] ?? new THREE.Matrix4());
    joint.multiply(mesh.bindMatrix).toArray(pose, 16 * i);
  }
  return pose;
}

const isSame = (a: ArrayLike<unknown>, b: ArrayLike<unknown>) =>
  a.length === b.length && Array.prototype.every.call(a, (value, i) => value === b[i]);

export class MeshInput {
  readonly mesh: THREE.Mesh;
  readonly #name: string;
  #versions: unknown[] = [];
  #pose: ArrayLike<number> = [];

  constructor(name: string, mesh: THREE.Mesh) {
    this.#name = name;
    this.mesh = mesh;
  }

  /** Sends what has changed. */
  update(instance: Instance, emitter: THREE.Object3D): void {
    const { mesh } = this;
    const { index, attributes } = mesh.geometry;
    if (!attributes.position?.count) return;
    const versions = [...Object.values(attributes), ...(index ? [index] : [])].flatMap((each) => [
      each,
      versionOf(each),
    ]);
    if (!isSame(versions, this.#versions)) {
      instance.setMesh(this.#name, describe(mesh));
      this.#versions = versions;
      this.#pose = [];
    }
    if (!mesh.parent) mesh.updateMatrixWorld();
    const pose = poseOf(mesh, emitter);
    if (!isSame(pose, this.#pose)) instance.setPose(this.#name, (this.#pose = pose));
  }
}
