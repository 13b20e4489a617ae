import type { Lang } from "../generated";
import { en } from "./en";
import { SKILL_NAMES } from "./skills";
import { zh } from "./zh";

export type LanguageChoice = Lang | "system";

const STORAGE_KEY = "atlan.language";
const stored = localStorage.getItem(STORAGE_KEY);
const system: Lang = navigator.language.startsWith("zh") ? "zh" : "en";
let choice = $state<LanguageChoice>(stored === "en" || stored === "zh" ? stored : "system");

export const language = {
  get choice(): LanguageChoice {
    return choice;
  },
  set choice(next) {
    choice = next;
    localStorage.setItem(STORAGE_KEY, next);
  },
  get current(): Lang {
    return choice === "system" ? system : choice;
  },
  /** Keeps the system's regional formats where it can. WebKitGTK may report "C" or "en-US@posix", which Intl refuses. */
  get locale(): string {
    if (this.current === "zh") return "zh-CN";
    return /^en-[a-z]{2}$/i.test(navigator.language) ? navigator.language : "en";
  },
};

/** The wording in the current language. */
export const t = () => (language.current === "zh" ? zh : en);

export const skillName = (skill: string) => SKILL_NAMES[skill]?.[language.current] ?? skill;
