import { isRecord } from "../core/collections.js";
import { badField, optionalText, requiredText } from "../core/fields.js";

export type Path = readonly (string | number)[];

const spelling = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");

/** A value that knows its place in a document, so that an error can name it and an edit can find it. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path: Path = [],
  ) {}

  get name(): string {
    const steps = this.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
    return steps.join("").replace(/^\./, "") || "The review";
  }

  /** Null counts as absent. */
  get exists(): boolean {
    return this.value != null;
  }

  /** The field at a dotted path. `end_line`, `endLine` and `EndLine` are the same key. */
  at(dotted: string): Field {
    return dotted.split(".").reduce<Field>((field, key) => field.key(key), this);
  }

  key(wanted: string): Field {
    const { value, path } = this;
    if (value == null) return new Field(undefined, [...path, wanted]);
    if (!isRecord(value)) throw badField(this.name, "an object", value);
    const target = spelling(wanted);
    const key = Object.hasOwn(value, wanted)
      ? wanted
      : Object.keys(value).find((candidate) => spelling(candidate) === target);
    return new Field(key === undefined ? undefined : value[key], [...path, key ?? wanted]);
  }

  /** Whether this is an object with any of these keys, even one that holds null. */
  has(...keys: string[]): boolean {
    return isRecord(this.value) && keys.some((key) => this.key(key).value !== undefined);
  }

  /** The first of these fields that exists, else the first. */
  either(first: string, ...others: string[]): Field {
    return [first, ...others].map((key) => this.at(key)).find(({ exists }) => exists) ?? this.at(first);
  }

  items(): Field[] {
    if (this.value == null) return [];
    if (!Array.isArray(this.value)) throw badField(this.name, "a list", this.value);
    return this.value.map((item, index) => new Field(item, [...this.path, index]));
  }

  /** The items of the list under `key`, or of this list where it was saved without its wrapper. */
  itemsUnder(key: string): Field[] {
    return (Array.isArray(this.value) ? this : this.at(key)).items();
  }

  text(): string {
    return requiredText(this.name, this.value);
  }

  /** As written, for code. */
  optionalText(): string | undefined {
    return this.exists ? optionalText(this.name, this.value) : undefined;
  }

  /** Text without the space around it, or a number as text. Undefined where that leaves nothing. */
  trimmed(): string | undefined {
    return typeof this.value === "number" ? String(this.value) : this.optionalText()?.trim() || undefined;
  }

  /** Models often quote their numbers. */
  integer(): number | undefined {
    const given = typeof this.value === "string" ? this.trimmed() : this.value;
    if (given == null) return undefined;
    const number = typeof given === "string" ? Number(given) : given;
    if (typeof number === "number" && Number.isInteger(number)) return number;
    throw badField(this.name, "a whole number", this.value);
  }

  /** A line or column. Reviewers write 0 or -1 for "not located". */
  position(): number | undefined {
    const number = this.integer();
    return number !== undefined && number > 0 ? number : undefined;
  }
}
