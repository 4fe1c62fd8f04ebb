import { StateField, type Text } from "@codemirror/state";
import { literalsOf, type Literal } from "../editing.ts";

// They are found again at each keystroke.
const maxLength = 100_000;

const find = (doc: Text) => (doc.length <= maxLength ? literalsOf(doc.toString()) : []);

/** The numbers, colours and curves of an effect's text. */
export const literals = StateField.define<Literal[]>({
  create: ({ doc }) => find(doc),
  update: (found, { docChanged, newDoc }) => (docChanged ? find(newDoc) : found),
});
