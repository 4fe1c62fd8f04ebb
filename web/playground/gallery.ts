import { catalog } from "./catalog.ts";
import { byId, make } from "./dom.ts";
import { shippedFragment } from "./link.ts";

export class Gallery {
  readonly #dialog = byId("gallery", HTMLDialogElement);

  constructor(chosen: (fragment: string) => void) {
    const cards = catalog.effects.map(({ name, summary, thumbnail }) => {
      const onclick = () => {
        this.close();
        chosen(shippedFragment(name));
      };
      const picture = thumbnail ? make("img", { loading: "lazy", src: thumbnail, alt: "" }) : make("div", {});
      return make("button", { onclick }, picture, make("strong", {}, name), make("span", {}, summary));
    });
    byId("cards", HTMLElement).append(...cards);
  }

  /** `reason` says why it has opened unasked. */
  open(reason = ""): void {
    byId("gallery-reason", HTMLElement).textContent = reason;
    this.#dialog.showModal();
  }

  close(): void {
    this.#dialog.close();
  }
}
