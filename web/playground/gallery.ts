import { catalog } from "./catalog.ts";
import { byId, make } from "./dom.ts";
import { shippedFragment } from "./link.ts";

export class Gallery {
  readonly #dialog = byId("gallery", HTMLDialogElement);

  constructor(onSelect: (fragment: string) => void) {
    const cards = catalog.effects.map(({ name, summary, thumbnail }) => {
      const onclick = () => {
        this.close();
        onSelect(shippedFragment(name));
      };
      const image = thumbnail ? make("img", { loading: "lazy", src: thumbnail, alt: "" }) : make("div", {});
      return make("button", { onclick }, image, make("strong", {}, name), make("span", {}, summary));
    });
    byId("cards", HTMLElement).append(...cards);
  }

  /** `reason` explains why it opened automatically. */
  open(reason = ""): void {
    byId("gallery-reason", HTMLElement).textContent = reason;
    this.#dialog.showModal();
  }

  close(): void {
    this.#dialog.close();
  }
}
