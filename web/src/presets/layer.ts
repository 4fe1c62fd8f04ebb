// A transparent canvas that fills an element or the viewport, and takes no part in layout, input or accessibility.

export interface Layer {
  canvas: HTMLCanvasElement;
  remove(): void;
}

/** For each element that has layers: how many, and its inline styles that they replaced. */
const hosts = new WeakMap<HTMLElement, { layers: number; replaced: Record<string, string> }>();

/** Makes the element a stacking context, and a containing block if asked. Returns how to undo that. */
function contain(element: HTMLElement, isContainingBlock: boolean): () => void {
  const host = hosts.get(element) ?? { layers: 0, replaced: {} };
  hosts.set(element, host);
  host.layers += 1;
  const override = (property: "isolation" | "position", value: string) => {
    host.replaced[property] ??= element.style[property];
    element.style[property] = value;
  };
  override("isolation", "isolate");
  if (isContainingBlock && getComputedStyle(element).position === "static") override("position", "relative");
  return () => {
    if (--host.layers > 0) return;
    Object.assign(element.style, host.replaced);
    hosts.delete(element);
  };
}

export const isPage = (target: HTMLElement | undefined): boolean =>
  !target || target === document.body || target === document.documentElement;

/** `behind` puts it between the target's background and its content. */
export function addLayer(target?: HTMLElement, behind = false): Layer {
  const element = isPage(target) ? undefined : target;
  const parent = element ?? document.body;
  const canvas = document.createElement("canvas");
  canvas.setAttribute("aria-hidden", "true");
  // `all` keeps out the page's own rules for canvases.
  canvas.style.cssText = `all: initial; position: ${element ? "absolute" : "fixed"}; left: 0; top: 0; width: 100%;
    height: 100%; z-index: ${behind ? -1 : 2 ** 31 - 1}; pointer-events: none; visibility: inherit;
    border-radius: ${element ? "inherit" : 0}`;
  const release = element || behind ? contain(parent, element !== undefined) : undefined;
  parent.append(canvas);
  return {
    canvas,
    remove() {
      canvas.remove();
      release?.();
    },
  };
}
