import type { IconName } from "./icons";

/** By the skill's whole name, or else by its first word. */
const SKILL_ICONS = new Map<string, IconName>(
  Object.entries({
    weather: "partly",
    exchange: "coins",
    news: "news",
    web: "search",
    read_page: "globe",
    read_image: "image",
    read_file: "file",
    read_result: "plug",
    find_skills: "search",
    logs: "chart",
    calculate: "calculator",
    convert: "ruler",
    date: "clock",
    device: "battery",
    location: "place",
    clipboard: "copy",
    notify: "bell",
    reminder: "bell",
    alarm: "alarm",
    timer: "timer",
    calendar: "calendar",
    contacts: "person",
    message: "message",
    email: "mail",
    call: "phone",
    open_map: "place",
    open: "external",
    run: "bolt",
    memo: "memo",
    todo: "todo",
    memory: "bookmark",
    recall: "search",
    undo: "undo",
    routine: "repeat",
    delegate: "branch",
    pack: "pack",
    mcp: "plug",
  } as const),
);

export const skillIcon = (skill: string) =>
  SKILL_ICONS.get(skill) ?? SKILL_ICONS.get(skill.split("_")[0] ?? "") ?? "bolt";
