// What the on-device planner had to guess for a change.
import { type Checked, list, maybe, object, record, string } from "./shape";

const KINDS = ["item", "left_out", "half_of_day", "day", "time", "list", "entries", "fact", "wording", "reading"];

const kind = (value: unknown): value is string => string(value) && KINDS.includes(value);
const guess = object({ about: kind, text: maybe(string), others: list(object({ text: string, args: record })) });
const guessing = object({ guess });

export type Guess = Checked<typeof guess>;

export const guessIn = (echo: unknown): Guess | undefined => (guessing(echo) ? echo.guess : undefined);
