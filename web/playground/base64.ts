/** In the alphabet for URLs, without padding. */
export function toBase64(bytes: Uint8Array): string {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** From either alphabet. */
export function fromBase64(text: string): Blob {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
}
