import type { ShippedEffect } from "./catalog.ts";
import { byId, make } from "./dom.ts";

/** A dialog of shipped effects to choose from: the gallery's, or the templates. */
export class Gallery {
  readonly #dialog: HTMLDialogElement;
  readonly #effects: ShippedEffect[];
  readonly #onSelect: (name: string) => void;

  constructor(id: string, effects: ShippedEffect[], onSelect: (name: string) => void) {
    this.#dialog = byId(id, HTMLDialogElement);
    this.#effects = effects;
    this.#onSelect = onSelect;
  }

  /** `reason` explains why it opened automatically. */
  open(reason = ""): void {
    this.#dialog.querySelector("[role=alert]")?.replaceChildren(reason);
    this.#dialog.querySelector(".cards:empty")?.append(...this.#effects.map((effect) => this.#card(effect)));
    this.#dialog.showModal();
  }

  #card({ name, summary, thumbnail }: ShippedEffect): HTMLElement {
    const onclick = () => {
      this.#dialog.close();
      this.#onSelect(name);
    };
    const image = thumbnail
      ? make("img", { loading: "lazy", src: thumbnail, alt: "", draggable: false })
      : make("div", {});
    return make("button", { onclick }, image, make("strong", {}, name), make("span", {}, summary));
  }
}
