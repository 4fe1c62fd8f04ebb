// Orbiting, panning and zooming the preview, by mouse and by touch.
import type { Player } from "../src/index.ts";
import { byId } from "./dom.ts";
import { keepView, moveCamera, type Camera, type CameraMotion, type Vec2 } from "./editing.ts";

const zoomPerWheelPixel = 0.0012;
const wheelPixelsPerLine = 40;
const refreshMilliseconds = 200;

const middleOf = (points: Vec2[], axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
const spreadOf = ([a, b]: Vec2[]) => (a && b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0);

/** Undefined unless the user has moved it from the file's. */
export function movedCamera({ camera, fileCamera }: Player): Camera | undefined {
  return JSON.stringify(camera) === JSON.stringify(fileCamera) ? undefined : camera;
}

/** `editText` applies an edit to the effect's text. */
export function connectCamera(player: Player, editText: (edit: (text: string) => string) => void): void {
  const canvas = byId("canvas", HTMLCanvasElement);
  const buttons = byId("moved-view", HTMLElement);
  const keep = byId("keep-view", HTMLButtonElement);
  const pointers = new Map<number, Vec2>();

  const showButtons = () => {
    const camera = movedCamera(player);
    buttons.hidden = !camera;
    // A file cannot move the pixels camera.
    keep.hidden = camera?.type === "pixels";
  };
  setInterval(showButtons, refreshMilliseconds);

  const move = (motion: CameraMotion) => {
    if (player.camera) player.camera = moveCamera(player.camera, [canvas.clientWidth, canvas.clientHeight], motion);
    showButtons();
  };

  canvas.onpointerdown = ({ pointerId, clientX, clientY }) => {
    canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, [clientX, clientY]);
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    const after = [...pointers.values()];
    const drag: Vec2 = [middleOf(after, 0) - middleOf(before, 0), middleOf(after, 1) - middleOf(before, 1)];
    if (after.length > 1) move({ pan: drag, zoom: Math.max(spreadOf(after), 1) / Math.max(spreadOf(before), 1) });
    else if (drag.some(Boolean)) move(event.buttons > 1 || event.shiftKey ? { pan: drag } : { orbit: drag });
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch comes as small steps with Ctrl.
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : wheelPixelsPerLine) * (event.ctrlKey ? 8 : 1);
      move({ zoom: Math.exp(-zoomPerWheelPixel * Math.min(Math.max(pixels, -300), 300)) });
    },
    { passive: false },
  );

  byId("reset-view", HTMLButtonElement).onclick = () => {
    player.camera = undefined;
    showButtons();
  };
  keep.onclick = () => {
    const { camera, fileCamera, time } = player;
    if (camera && fileCamera) editText((text) => keepView(text, fileCamera, camera, time));
  };
}
