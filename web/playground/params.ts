import type { ParamInfo, ParamValue, Player } from "../src/index.ts";
import { byId, make } from "./dom.ts";
import { notifyFailure } from "./notice.ts";
import { outline } from "./outline.ts";

type Setter = (value: ParamValue) => void;

/** Formats a 32-bit float without the spurious digits of its conversion to a double. */
const formatFloat = (number: number) => String(Number(number.toPrecision(6)));

function numberInputs({ name, value, min, max }: ParamInfo, set: Setter): HTMLElement[] {
  const numbers = [...value];
  const hasSlider = numbers.length === 1 && Number.isFinite(max - min);
  const slider = make("input", { type: "range", ariaLabel: name, step: "any", min: String(min), max: String(max) });
  const moveSlider = (number: number) => {
    slider.valueAsNumber = number;
    slider.style.setProperty("--filled", `${(100 * (number - min)) / (max - min)}%`);
  };
  const fields = numbers.map((number, index) => {
    const ariaLabel = numbers.length === 1 ? name : `${name} ${"xyzw".charAt(index)}`;
    const field = make("input", { type: "number", step: "any", ariaLabel, value: formatFloat(number) });
    const applyValue = (requested: number) => {
      if (!Number.isFinite(requested)) return;
      moveSlider((numbers[index] = Math.min(Math.max(requested, min), max)));
      set(numbers);
    };
    const showValue = () => (field.value = formatFloat(numbers[index] ?? number));
    field.oninput = () => applyValue(field.valueAsNumber);
    field.onchange = showValue;
    if (hasSlider) {
      moveSlider(number);
      const decimals = Math.min(Math.max(Math.ceil(2.5 - Math.log10(max - min)), 0), 20);
      slider.oninput = () => {
        applyValue(Number(slider.valueAsNumber.toFixed(decimals)));
        showValue();
      };
    }
    return field;
  });
  return hasSlider ? [slider, ...fields] : fields;
}

/** The colour is set as a hex string, since its decoding depends on the effect's tone map. Its alpha is unchanged. */
function colorInputs(name: string, hex: string, set: Setter): HTMLElement[] {
  const full = hex.length <= 5 ? hex.replace(/\w/g, "$&$&") : hex;
  const picker = make("input", { type: "color", ariaLabel: name, value: full.slice(0, 7) });
  const written = make("output", {}, full);
  picker.oninput = () => set((written.value = picker.value + full.slice(7)));
  return [picker, written];
}

/** Inputs for the playing effect's params. Each keeps its value until that param's own declaration is edited. */
export class Params {
  readonly #player: Player;
  readonly #list = byId("params", HTMLElement);
  #rows = new Map<string, { element: HTMLElement; value: ParamValue }>();

  constructor(player: Player) {
    this.#player = player;
  }

  clear(): void {
    this.#rows.clear();
    this.#list.replaceChildren();
  }

  show(text: string): void {
    const declared = outline(text).child("params");
    const previousRows = this.#rows;
    this.#rows = new Map();
    for (const param of this.#player.info?.params ?? []) {
      // The engine gives a colour as numbers, like a vector, so only the text tells them apart.
      const entry = declared.child(param.name);
      const hex = [entry.strings[0], entry.stringAt("default")].find((written) => written?.startsWith("#"));
      const declaration = JSON.stringify([param, hex]);
      const row = previousRows.get(declaration) ?? this.#newRow(param, hex);
      this.#rows.set(declaration, row);
      this.#player.set(param.name, row.value);
    }
    this.#list.replaceChildren(...[...this.#rows.values()].map(({ element }) => element));
  }

  #newRow(param: ParamInfo, hex: string | undefined): { element: HTMLElement; value: ParamValue } {
    const { name } = param;
    const row = { element: make("div", {}, make("span", { title: name }, name)), value: param.value as ParamValue };
    const set = (value: ParamValue) => {
      try {
        this.#player.set(name, value);
        row.value = value;
      } catch (error) {
        notifyFailure(error);
      }
    };
    row.element.append(...(hex ? colorInputs(name, hex, set) : numberInputs(param, set)));
    return row;
  }
}
