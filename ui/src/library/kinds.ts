// How each kind of item is shown and added.
import type { JsonValue, Kind } from "../lib/generated";
import type { IconName } from "../widgets/icons";

export interface ItemValues {
  text: string;
  topic: string;
  when: string;
}

interface Traits {
  icon: IconName;
  timed?: true;
  /** Adding is a call of a skill, so that it passes the gate. */
  add: (values: ItemValues) => [skill: string, args: JsonValue];
}

export const KINDS: Record<Kind, Traits> = {
  todo: {
    icon: "todo",
    add: ({ text, topic }) => [
      "todo_add",
      {
        items: text
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
        ...(topic && { list: topic }),
      },
    ],
  },
  memo: { icon: "memo", add: ({ text }) => ["memo_add", { text }] },
  reminder: { icon: "bell", timed: true, add: ({ text, when }) => ["reminder_set", { text, when }] },
  routine: { icon: "repeat", timed: true, add: ({ text, when }) => ["routine_set", { task: text, when }] },
  fact: { icon: "bookmark", add: ({ text }) => ["memory_save", { fact: text }] },
};
