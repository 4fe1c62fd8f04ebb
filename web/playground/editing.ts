// The edits, completion and camera controls that the playground shares with the viewer. See web/editing.cpp.
import { packed } from "../generated/editing.ts";
import type { Structs } from "../generated/layouts.ts";
import { Handles } from "../src/wasm/handles.ts";
import { compilePacked, systemImports } from "../src/wasm/packed.ts";
import { Memory, type Heap } from "../src/wasm/structs.ts";

/** Keys, and list indices as decimal numbers. */
export type Path = string[];
export type Camera = Structs["MoteCamera"];
export type Vec2 = [number, number];
export type Rgba = [number, number, number, number];

export interface Range {
  from: number;
  to: number;
}

export interface Suggestion {
  label: string;
  help: string;
  /** What is written; empty if that is the label. */
  text: string;
  /** It leaves the cursor where more can be completed. */
  continues: boolean;
}

export interface PickerColor {
  /** Encoded for display, from 0 to 1. */
  levels: Rgba;
  intensity: number;
}

interface Place extends Range {
  path: Path;
}

export type NumberLiteral = Place & { kind: "number"; min: number; max: number; isWhole: boolean };
export type ColorLiteral = Place & { kind: "color"; color: PickerColor; hasAlpha: boolean };
export type Literal = NumberLiteral | ColorLiteral | (Place & { kind: "curve" });

export interface CurvePoint {
  position: number;
  value: number;
}

export interface Curve {
  isGraph: boolean;
  isGradient: boolean;
  points: CurvePoint[];
  bounds: [low: CurvePoint, high: CurvePoint];
  /** Evenly spaced within the bounds: a gradient's levels, or a graph's value first. */
  samples: Rgba[];
}

export interface CameraMotion {
  orbit?: Vec2;
  pan?: Vec2;
  zoom?: number;
}

interface EditingModule extends Heap {
  _initialize(): void;
  call_editing(request: number): number;
}

const imports = systemImports(() => module.memory, { deferred_shader: () => 0 });
const module = (await WebAssembly.instantiate(await compilePacked(packed), imports))
  .exports as unknown as EditingModule;
module._initialize();
const memory = new Memory(module, new Handles());

function toJsonValue(_key: string, value: unknown): unknown {
  if (value instanceof Float32Array) return [...value];
  return typeof value === "string" ? value.toWellFormed() : value;
}

function call(operation: string, request: object): unknown {
  const json = JSON.stringify({ operation, ...request }, toJsonValue);
  const address = memory.scope(() => module.call_editing(memory.text(json)));
  const bytes = new Uint8Array(module.memory.buffer, address);
  const reply = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  const { result, error } = JSON.parse(reply) as { result: unknown; error?: string };
  if (error !== undefined) throw new Error(error);
  return result;
}

let usedModules = "{}";

/** The user's own, by file name. Their keys are completed from then on. */
export function useModules(modules: Record<string, string>): void {
  if (usedModules !== (usedModules = JSON.stringify(modules))) call("useModules", { modules });
}

// The text need not be valid for these.

/** The string at a path, or the strings in the list there. */
export const stringsAt = (text: string, path: Path) => call("stringsAt", { text, path }) as string[];

export const literalsOf = (text: string) => call("literals", { text }) as Literal[];

/** The cursor is in `module`, if that is given, and else in the text, which can name `files`. */
export const completionAt = (request: { text: string; module?: string; cursor: number; files: string[] }) =>
  call("complete", request) as Range & { suggestions: Suggestion[] };

export const curveAt = (text: string, path: Path, bounds?: Curve["bounds"]) =>
  call("curve", { text, path, bounds }) as Curve;

// These give the text after an edit, with its comments and layout. They throw if it is not TOML.

export const setParamDefault = (text: string, name: string, toml: string) =>
  call("setParam", { text, path: ["params", name], toml }) as string;

/** Gives a file to the key nearest the cursor that takes it, whose value is then at the range. Null if there is none. */
export const useFile = (text: string, cursor: number, name: string) =>
  call("useFile", { text, cursor, name }) as (Range & { text: string }) | null;

export const setColor = (text: string, path: Path, color: PickerColor) =>
  call("setColor", { text, path, color }) as string;

export const movePoint = (text: string, path: Path, index: number, point: CurvePoint) =>
  call("movePoint", { text, path, index, point }) as string;

export const addPoint = (text: string, path: Path, point: CurvePoint) =>
  call("addPoint", { text, path, point }) as { text: string; index: number };

export const removePoint = (text: string, path: Path, index: number) =>
  call("removePoint", { text, path, index }) as string;

/** The file's camera becomes `wanted` at `time`, where it is now `present`. */
export const keepView = (text: string, present: Camera, wanted: Camera, time: number) =>
  call("keepView", { text, present, wanted, time }) as string;

/** Distances are in CSS pixels. */
export const moveCamera = (camera: Camera, viewport: Vec2, motion: CameraMotion): Camera => ({
  ...camera,
  ...(call("moveCamera", { camera, viewport, ...motion }) as Partial<Camera>),
});
