import { pictured } from "./picture.ts";

export interface LogoContent {
  /** An SVG, PNG or WebP with a transparent background. Another origin must allow CORS. */
  src: string | URL | Blob;
}

function imageOf({ src }: Partial<LogoContent>): Blob | URL {
  if (!src) throw new Error("a logo needs a src");
  return src instanceof Blob ? src : new URL(src, document.baseURI);
}

/** An image made of particles, which scatter from the pointer. It keeps its own colours unless it is given some. */
export const logo = /* @__PURE__ */ pictured<LogoContent>({
  name: "logo",
  colors: [],
  sample: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <circle cx="50" cy="50" r="41" fill="none" stroke="#4a7dff" stroke-width="16"/>
    <circle cx="50" cy="50" r="19" fill="#ff4f9a"/></svg>`,
  keys: ["src"],
  imageOf,
});
