// Turns a skill's JSON schema and a call's arguments into form fields, and back.
import type { JsonValue } from "./generated";
import { list, string } from "./shape";

export interface ArgumentField {
  name: string;
  control: "text" | "number" | "switch" | "choice" | "lines" | "json";
  choices: string[];
  required: boolean;
  /** The value as the form holds it. */
  text: string;
}

const recordOf = (value: unknown) => (value instanceof Object ? value : {}) as Record<string, unknown>;
const strings = list(string);

/** The list of an optional argument has `null` too, which the form gives by leaving it out. */
function choicesOf(property: Record<string, unknown>): string[] {
  const choices = Array.isArray(property.enum) && property.enum.filter((choice) => choice !== null);
  return strings(choices) ? choices : [];
}

function controlOf(property: Record<string, unknown>, value: unknown): ArgumentField["control"] {
  if (choicesOf(property).length > 0) return "choice";
  const type = [property.type].flat().find((one) => one !== "null") ?? typeof (value ?? "");
  if (type === "string") return "text";
  if (type === "number" || type === "integer") return "number";
  if (type === "boolean") return "switch";
  const holdsLines = strings(value) ? !value.some((line) => line.includes("\n")) : value == null;
  return type === "array" && recordOf(property.items).type === "string" && holdsLines ? "lines" : "json";
}

function textOf(control: ArgumentField["control"], value: unknown): string {
  if (value == null) return "";
  if (control === "json") return JSON.stringify(value, null, 2);
  return Array.isArray(value) ? value.join("\n") : String(value);
}

export function fieldsOf(schema: unknown, args: unknown): ArgumentField[] {
  const { properties, required } = recordOf(schema);
  const [known, values] = [recordOf(properties), recordOf(args)];
  return Object.keys({ ...values, ...known })
    .filter((name) => name !== "reason" || name in values)
    .map((name) => {
      const property = recordOf(known[name]);
      const control = controlOf(property, values[name]);
      return {
        name,
        control,
        choices: choicesOf(property),
        required: strings(required) && required.includes(name),
        text: textOf(control, values[name]),
      };
    });
}

/** `undefined` where the text is not a value of the field's type. */
function valueOf({ control, text }: ArgumentField): JsonValue | undefined {
  switch (control) {
    case "number": {
      const value = Number(text.normalize("NFKC"));
      return Number.isFinite(value) ? value : undefined;
    }
    case "switch":
      return text === "true";
    case "lines":
      return text
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean);
    case "json":
      try {
        return JSON.parse(text);
      } catch {
        return undefined;
      }
    default:
      return text;
  }
}

const isFilled = ({ text }: ArgumentField) => text.trim() !== "";

export const isValid = (field: ArgumentField) =>
  isFilled(field) ? valueOf(field) !== undefined : !field.required || field.control === "switch";

export const argumentsOf = (fields: ArgumentField[]): Record<string, JsonValue> =>
  Object.fromEntries(
    fields.filter((field) => field.required || isFilled(field)).map((field) => [field.name, valueOf(field) ?? null]),
  );
