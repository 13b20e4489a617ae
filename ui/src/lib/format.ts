import { language } from "./i18n/language.svelte";

const format = (date: Date, options: Intl.DateTimeFormatOptions, fallback: string) =>
  Number.isNaN(date.getTime()) ? fallback : date.toLocaleString(language.locale, options);

/** Results hold wall-clock times. Treating them as UTC keeps the web view's own zone from shifting them. */
function wallClock(local: string, options: Intl.DateTimeFormatOptions): string {
  const date = new Date(local.includes("T") ? `${local}Z` : `${local}T00:00:00Z`);
  return format(date, { ...options, timeZone: "UTC" }, local);
}

const DAY = { weekday: "short", month: "short", day: "numeric" } as const;
const TIME = { hour: "numeric", minute: "2-digit" } as const;

export const clock = (local: string) => wallClock(local, TIME);
export const day = (local: string) => wallClock(local, DAY);
export const weekday = (local: string) => wallClock(local, { weekday: "short" });
export const fullDay = (local: string) => wallClock(local, { dateStyle: "full" });
export const dayAndClock = (local: string) => wallClock(local, { ...DAY, ...TIME });
export const instant = (iso: string) => format(new Date(iso), { month: "short", day: "numeric", ...TIME }, iso);

export const number = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(language.locale, options);

export function bytes(count: number): string {
  return count >= 1e9 ? `${number(count / 1e9, { maximumFractionDigits: 1 })} GB` : `${Math.round(count / 1e6)} MB`;
}

export function hostOf(url: string): string {
  try {
    return new URL(url).hostname;
  } catch {
    return "";
  }
}
