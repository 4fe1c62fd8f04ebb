// Prepares an SVG for the browser to rasterise. As an image, it can run no script and make no request.

/** As in the native programs. */
const longerSide = 2048;
const maxBytes = 32 * 2 ** 20;
const pixelsPer: Record<string, number> = {
  "": 1,
  px: 1,
  pt: 96 / 72,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  em: 16,
};

// A DOMParser would be refused on a page that requires Trusted Types.
const commentOrRoot = /<!--[^]*?(?:-->|$)|<(?:\w+:)?svg(?=[\s/>])((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)/g;
const commentOrLink =
  /<!--[^]*?(?:-->|$)|<(?:\w+:)?(?:image|use|feImage)\s[^<>]*?href=["']\s*(?!#|data:)([^"'\s][^"']*)/g;
const attribute = /\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

/** One character for each byte, so that any encoding of the markup's text is passed on as it is. */
const lettersOf = (bytes: Uint8Array) => new TextDecoder("latin1").decode(bytes);

export const isXml = (file: Uint8Array): boolean => /^(\xef\xbb\xbf)?\s*</.test(lettersOf(file.subarray(0, 1024)));

/** NaN for a percentage, or if there is none. */
function pixelsOf(length = ""): number {
  const [, number = "", unit = ""] = /^\s*(.*?)([a-z]*)\s*$/.exec(length) ?? [];
  return (Number(number) || NaN) * (pixelsPer[unit] ?? NaN);
}

function naturalSize(attributes: Map<string | undefined, string>): [number, number] {
  const [width, height] = [pixelsOf(attributes.get("width")), pixelsOf(attributes.get("height"))];
  if (width > 0 && height > 0) return [width, height];
  const [, , boxWidth = 0, boxHeight = 0] = (attributes.get("viewBox") ?? "")
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  if (boxWidth > 0 && boxHeight > 0) return [boxWidth, boxHeight];
  throw new Error("the SVG has neither a viewBox nor a width and a height");
}

/** Browsers disagree on the size of an SVG that has only a viewBox, so its root is given the size that is wanted. */
function resized(file: Uint8Array<ArrayBuffer>): Blob {
  const letters = lettersOf(file);
  // The browser would leave it out, and say nothing.
  const link = [...letters.matchAll(commentOrLink)].find(([, target]) => target)?.[1];
  if (link) throw new Error(`it links to '${link.slice(0, 80)}', and an SVG may read no other file; embed that in it`);
  const root = [...letters.matchAll(commentOrRoot)].find(([text]) => !text.startsWith("<!"));
  if (!root) throw new Error("it is XML, but not an SVG");
  const [tag, list = ""] = root;
  const matches = [...list.matchAll(attribute)];
  const attributes = new Map(matches.map(([, name, quoted = ""]) => [name, quoted.slice(1, -1)]));
  const size = naturalSize(attributes);
  const [width = 1, height = 1] = size.map((side) => Math.max(Math.round((longerSide * side) / Math.max(...size)), 1));

  const start = root.index + tag.length - list.length;
  const others = matches
    .filter(([, name]) => name !== "width" && name !== "height")
    .map(({ 0: text, index }) => file.subarray(start + index, start + index + text.length));
  const viewBox = attributes.has("viewBox") ? "" : ` viewBox="0 0 ${size.join(" ")}"`;
  const parts = [file.subarray(0, start), ...others, `${viewBox} width="${width}" height="${height}"`];
  return new Blob([...parts, file.subarray(start + list.length)], { type: "image/svg+xml" });
}

export async function loadSvg(file: Uint8Array<ArrayBuffer>): Promise<HTMLImageElement> {
  if (file.length > maxBytes) throw new Error(`an SVG is limited to ${maxBytes / 2 ** 20} MiB`);
  const image = new Image();
  image.src = URL.createObjectURL(resized(file));
  try {
    await image.decode();
    return image;
  } catch (cause) {
    throw new Error("the SVG is damaged, or the page's content security policy has no blob: in img-src", { cause });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
