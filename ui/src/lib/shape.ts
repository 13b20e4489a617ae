// Type guards that compose. A result's `data` is untyped JSON, and old journals may hold older shapes.
import type { JsonValue } from "./generated";

export type Shape<T> = (value: unknown) => value is T;
export type Checked<S> = S extends Shape<infer T> ? T : never;

export const string = (value: unknown) => typeof value === "string";
export const number = (value: unknown) => typeof value === "number";
export const boolean = (value: unknown) => typeof value === "boolean";
export const scalar = (value: unknown) => string(value) || number(value);
/** For a value that was read from JSON, whose fields can be nothing else. */
export const record = (value: unknown): value is Record<string, JsonValue> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const maybe =
  <T>(shape: Shape<T>) =>
  (value: unknown): value is T | null | undefined =>
    value === null || value === undefined || shape(value);

export const list =
  <T>(shape: Shape<T>) =>
  (value: unknown): value is T[] =>
    Array.isArray(value) && value.every(shape);

export const object =
  <F extends Record<string, Shape<unknown>>>(fields: F) =>
  (value: unknown): value is { [K in keyof F]: Checked<F[K]> } =>
    typeof value === "object" &&
    value !== null &&
    Object.entries(fields).every(([name, shape]) => shape(Reflect.get(value, name)));
