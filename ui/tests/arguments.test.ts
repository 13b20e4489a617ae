import { expect, test } from "vitest";
import { argumentsOf, fieldsOf, isValid } from "../src/lib/arguments";

const properties = { page: { type: ["integer", "null"] }, note: { type: "string" } };
const typed = (page: string) =>
  fieldsOf({ properties }, {}).map((field) => (field.name === "page" ? { ...field, text: page } : field));

test("a number may be typed in full width but not in words, and an empty field is left out", () => {
  expect(typed("two").map(isValid)).toEqual([false, true]);
  expect(argumentsOf(typed("２"))).toEqual({ page: 2 });
});
