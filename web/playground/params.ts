import type { ParamInfo, Player } from "../src/index.ts";
import { byId, make } from "./dom.ts";
import { stringsAt } from "./editing.ts";
import { notifyFailure } from "./notice.ts";
import type { ParamValues } from "./project/project.ts";

type Setter = (value: ParamValues[string]) => void;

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
      set([...numbers]);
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

interface Row {
  element: HTMLElement;
  /** All that the text says of the param. */
  declaration: string;
  defaultValue: string;
}

/** Inputs for the playing effect's params. Each keeps its value until that param's default is edited, or its range excludes it. */
export class Params {
  readonly #player: Player;
  readonly #onChange: (values: ParamValues) => void;
  readonly #list = byId("params", HTMLElement);
  #rows = new Map<string, Row>();
  #values = new Map<string, ParamValues[string]>();

  /** `onChange` is given the values that differ from the text's. */
  constructor(player: Player, onChange: (values: ParamValues) => void) {
    this.#player = player;
    this.#onChange = onChange;
  }

  /** Starts on another effect, with the values that were saved with it. */
  open(values: ParamValues): void {
    this.#values = new Map(Object.entries(values));
    this.#rows.clear();
    this.#list.replaceChildren();
  }

  /** Call it when the player has loaded `text`. */
  show(text: string): void {
    const previousRows = this.#rows;
    const valueCount = this.#values.size;
    this.#rows = new Map();
    for (const param of this.#player.info?.params ?? []) {
      // The engine gives a colour as numbers, like a vector, so only the text tells them apart.
      const path = ["params", param.name];
      const hex = [...stringsAt(text, path), ...stringsAt(text, [...path, "default"])].find((written) =>
        written.startsWith("#"),
      );
      const defaultValue = JSON.stringify([param.value, param.isAnimated, hex]);
      const declaration = JSON.stringify([defaultValue, param.min, param.max]);
      const previous = previousRows.get(param.name);
      if (previous && previous.defaultValue !== defaultValue) this.#values.delete(param.name);
      this.#apply(param.name);
      const row =
        previous?.declaration === declaration
          ? previous
          : { element: this.#newRow(param, hex), declaration, defaultValue };
      this.#rows.set(param.name, row);
    }
    for (const name of this.#values.keys()) if (!this.#rows.has(name)) this.#values.delete(name);
    this.#list.replaceChildren(...[...this.#rows.values()].map(({ element }) => element));
    if (this.#values.size !== valueCount) this.#report();
  }

  #report(): void {
    this.#onChange(Object.fromEntries(this.#values));
  }

  #apply(name: string): void {
    const value = this.#values.get(name);
    try {
      if (value !== undefined) this.#player.set(name, value);
    } catch {
      // It was saved for another declaration of the param.
      this.#values.delete(name);
    }
    if (!this.#values.has(name)) this.#player.reset(name);
  }

  /** Replays the effect if the particles that are there would not show a param's new value. */
  #replayFor(name: string): void {
    const player = this.#player;
    const param = player.info?.params.find((each) => each.name === name);
    if (player.paused) {
      if (param?.isSimulated) player.seek(player.seekTarget ?? player.time).catch(notifyFailure);
    } else if (param?.needsRestart || player.done) player.restart();
  }

  #newRow(param: ParamInfo, hex: string | undefined): HTMLElement {
    const { name } = param;
    const row = make("div", {});
    const reset = make("button", { className: "reset", ariaLabel: `Reset ${name}`, title: "Reset" }, "↺");
    const set: Setter = (value) => {
      try {
        this.#player.set(name, value);
      } catch (error) {
        notifyFailure(error);
        return;
      }
      this.#values.set(name, value);
      reset.disabled = false;
      this.#report();
    };
    const fill = () => {
      const value = this.#values.get(name);
      const inputs = hex
        ? colorInputs(name, typeof value === "string" ? value : hex, set)
        : numberInputs({ ...param, value: Array.isArray(value) ? value : param.value }, set);
      reset.disabled = value === undefined;
      row.replaceChildren(make("span", { title: name }, name), ...inputs, reset);
    };
    reset.onclick = () => {
      this.#values.delete(name);
      this.#apply(name);
      fill();
      row.querySelector("input")?.focus();
      this.#report();
      this.#replayFor(name);
    };
    row.onchange = () => this.#replayFor(name);
    fill();
    return row;
  }
}
