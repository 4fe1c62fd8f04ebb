// A glTF file's nodes, skins and animations, as a MoteModel has them.
import type { Animation, AnimationChannel, Node, Skin } from "@gltf-transform/core";
import type { Structs } from "../../../generated/layouts.ts";
import { floatsOf } from "./accessors.ts";

const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const mirror = [-1, ...identity.slice(1)];
const interpolations = { LINEAR: "linear", STEP: "step", CUBICSPLINE: "cubicspline" } as const;

/** Holds only the nodes that move some vertex. */
export class Skeleton {
  readonly nodes: Structs["MoteModelNode"][] = [];
  readonly joints: Structs["MoteModelJoint"][] = [];
  readonly #nodeIndices = new Map<Node, number>();
  readonly #mirroring = new Set<number>();
  readonly #firstJoints = new Map<Node | Skin, number>();

  /** Whether its world transform reverses handedness. */
  mirrors(node: Node): boolean {
    return this.#mirroring.has(this.#addNode(node));
  }

  /**
   * The joint that carries a node's rigid mesh. A joint cannot reverse the winding, so under a node that mirrors, the
   * mesh must be given mirrored in x, which the joint undoes.
   */
  rigidJoint(node: Node): number {
    return this.#addJoints(node, [node], this.mirrors(node) ? new Float32Array(mirror) : undefined);
  }

  /** The first of a skin's joints, which are consecutive. */
  firstJoint(skin: Skin): number {
    const matrices = skin.getInverseBindMatrices();
    return this.#addJoints(skin, skin.listJoints(), matrices ? floatsOf(matrices) : undefined);
  }

  /** Once all joints have been added. */
  describe(animation: Animation): Structs["MoteModelAnimation"] {
    return { name: animation.getName(), channels: animation.listChannels().flatMap((each) => this.#channelOf(each)) };
  }

  #addJoints(owner: Node | Skin, nodes: Node[], inverseBinds?: Float32Array): number {
    const known = this.#firstJoints.get(owner);
    if (known !== undefined) return known;
    if (inverseBinds && inverseBinds.length < 16 * nodes.length)
      throw new Error("a skin has fewer inverse bind matrices than joints");
    const first = this.joints.length;
    for (const [index, node] of nodes.entries()) {
      const inverseBind = inverseBinds?.subarray(16 * index, 16 * index + 16) ?? identity;
      this.joints.push({ node: this.#addNode(node), inverseBind });
    }
    this.#firstJoints.set(owner, first);
    return first;
  }

  /** After its ancestors. */
  #addNode(node: Node): number {
    const chain = new Set<Node>();
    let ancestor: Node | null = node;
    for (; ancestor && !this.#nodeIndices.has(ancestor); ancestor = ancestor.getParentNode()) {
      if (chain.has(ancestor)) throw new Error("a node is its own ancestor");
      chain.add(ancestor);
    }
    let parent = (ancestor ? this.#nodeIndices.get(ancestor) : undefined) ?? -1;
    for (const each of [...chain].reverse()) {
      const transform = { translation: each.getTranslation(), rotation: each.getRotation(), scale: each.getScale() };
      const [x, y, z] = transform.scale;
      if (this.#mirroring.has(parent) !== x * y * z < 0) this.#mirroring.add(this.nodes.length);
      parent = this.nodes.push({ parent, ...transform }) - 1;
      this.#nodeIndices.set(each, parent);
    }
    return parent;
  }

  /** None for morph targets' weights, or for a node that moves nothing. */
  #channelOf(channel: AnimationChannel): Structs["MoteModelChannel"][] {
    const [target, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const [times, values] = [sampler?.getInput(), sampler?.getOutput()];
    const node = target ? this.#nodeIndices.get(target) : undefined;
    if (node === undefined || !sampler || !times || !values) return [];
    if (path !== "translation" && path !== "rotation" && path !== "scale") return [];
    const interpolation = interpolations[sampler.getInterpolation()];
    return [{ node, path, interpolation, times: floatsOf(times), values: floatsOf(values) }];
  }
}
