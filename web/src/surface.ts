// All that the page does to a canvas: its size and density, whether it can be seen, and the pointer over it.

// What compute drawing can sum within WebGPU's default limits.
const mostPixels = 8_380_000;
const longestSide = 8192;

// One player may still be on its way out when the next has begun, as under React's strict mode.
const surfacesOf = new WeakMap<HTMLCanvasElement, number>();

export interface Shape {
  width: number;
  height: number;
  /** Pixels along a CSS pixel. */
  pixelRatio: number;
  /** In CSS pixels. */
  viewport: [number, number];
}

export class Surface {
  readonly canvas: HTMLCanvasElement;
  readonly context: GPUCanvasContext;

  /** In CSS pixels of the canvas. */
  pointer: [number, number] | undefined;

  #viewport: [number, number];
  #isOnScreen = true;
  readonly #listening = new AbortController();
  readonly #observers: (ResizeObserver | IntersectionObserver)[];

  /** `changed` is called when the picture should be drawn again, or can be. */
  constructor(canvas: HTMLCanvasElement, context: GPUCanvasContext, changed: () => void) {
    this.canvas = canvas;
    this.context = context;
    surfacesOf.set(canvas, (surfacesOf.get(canvas) ?? 0) + 1);
    this.#viewport = [canvas.clientWidth, canvas.clientHeight];

    this.#observers = [
      new ResizeObserver((entries) => {
        for (const { contentRect } of entries) this.#viewport = [contentRect.width, contentRect.height];
        changed();
      }),
      new IntersectionObserver((entries) => {
        for (const { isIntersecting } of entries) this.#isOnScreen = isIntersecting;
        changed();
      }),
    ];
    for (const observer of this.#observers) observer.observe(canvas);

    const { signal } = this.#listening;
    const watchDensity = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        "change",
        () => {
          watchDensity();
          changed();
        },
        { once: true, signal },
      );
    };
    watchDensity();
    document.addEventListener("visibilitychange", changed, { signal });
  }

  followPointer(target: HTMLElement, moved: () => void): void {
    const { signal } = this.#listening;
    const follow = (event: PointerEvent) => {
      if (!event.isPrimary) return;
      // A finger that lifts, or is taken for scrolling, leaves too.
      this.pointer = event.type === "pointerleave" ? undefined : this.#positionOf(event);
      moved();
    };
    for (const type of ["pointerdown", "pointermove", "pointerleave"] as const)
      target.addEventListener(type, follow, { signal, passive: true });
  }

  #positionOf(event: PointerEvent): [number, number] {
    // Only offsets undo a CSS rotation.
    if (event.target === this.canvas) return [event.offsetX, event.offsetY];
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [across, down] = this.#viewport;
    return [((event.clientX - left) * across) / (width || 1), ((event.clientY - top) * down) / (height || 1)];
  }

  get hasArea(): boolean {
    return this.#viewport[0] > 0 && this.#viewport[1] > 0;
  }

  get isVisible(): boolean {
    return this.hasArea && this.#isOnScreen && !document.hidden;
  }

  get shape(): Shape {
    const viewport = this.hasArea
      ? this.#viewport
      : ([this.canvas.width || 1, this.canvas.height || 1] as [number, number]);
    const [across, down] = viewport;
    const pixelRatio = Math.min(
      devicePixelRatio,
      Math.sqrt(mostPixels / (across * down)),
      longestSide / Math.max(across, down),
    );
    const pixels = (side: number) => Math.max(Math.round(side * pixelRatio), 1);
    return { width: pixels(across), height: pixels(down), pixelRatio, viewport };
  }

  /** The texture to draw this frame into. */
  next({ width, height }: Shape): GPUTexture {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) {
      const before = { width: getComputedStyle(canvas).width, across: canvas.clientWidth };
      Object.assign(canvas, { width, height });
      // A canvas with no size in CSS is as large as its pixels, and would grow without end.
      if (Math.abs(canvas.clientWidth - before.across) > 1) canvas.style.width = before.width;
    }
    return this.context.getCurrentTexture();
  }

  dispose(): void {
    this.#listening.abort();
    for (const observer of this.#observers) observer.disconnect();
    const others = (surfacesOf.get(this.canvas) ?? 1) - 1;
    surfacesOf.set(this.canvas, others);
    if (others === 0) this.context.unconfigure();
  }
}
