import { language, t } from "./i18n/language.svelte";

// Making a formatter costs far more than using one.
const formatters = new Map<string, Intl.DateTimeFormat>();

/** Hours run to 23, as in the backend's messages. A date in another year has its year. */
function format(date: Date, parts: Intl.DateTimeFormatOptions, fallback: string): string {
  if (Number.isNaN(date.getTime())) return fallback;
  const year = parts.timeZone ? date.getUTCFullYear() : date.getFullYear();
  const options: Intl.DateTimeFormatOptions = { ...parts, hourCycle: "h23" };
  if (parts.month && year !== new Date().getFullYear()) options.year = "numeric";
  const key = language.locale + JSON.stringify(options);
  const formatter = formatters.get(key) ?? new Intl.DateTimeFormat(language.locale, options);
  formatters.set(key, formatter);
  return formatter.format(date);
}

/** Results hold wall-clock times. Treating them as UTC keeps the web view's own zone from shifting them. */
function wallClock(local: string, options: Intl.DateTimeFormatOptions): string {
  const date = new Date(local.includes("T") ? `${local}Z` : `${local}T00:00:00Z`);
  return format(date, { ...options, timeZone: "UTC" }, local);
}

const DAY = { weekday: "short", month: "short", day: "numeric" } as const;
const TIME = { hour: "2-digit", minute: "2-digit" } as const;

export const clock = (local: string) => wallClock(local, TIME);
export const clockAt = (ms: number) => format(new Date(ms), TIME, "");
export const day = (local: string) => wallClock(local, DAY);
export const weekday = (local: string) => wallClock(local, { weekday: "short" });
export const longDay = (local: string) => wallClock(local, { weekday: "long", month: "long", day: "numeric" });
export const fullDay = (local: string) => wallClock(local, { dateStyle: "full" });
export const dayAndClock = (local: string) => wallClock(local, { ...DAY, ...TIME });
export const instant = (iso: string) => format(new Date(iso), { month: "short", day: "numeric", ...TIME }, iso);
export const fullInstant = (iso: string) => format(new Date(iso), { dateStyle: "medium", timeStyle: "short" }, iso);

export const number = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(language.locale, options);

/** Rounded down, so that 100% means all. */
export const percent = (share: number) => number(Math.floor(share * 100 + 1e-9) / 100, { style: "percent" });

export const daysAway = (days: number): string =>
  new Intl.RelativeTimeFormat(language.locale, { numeric: "auto" }).format(days, "day");

export const listed = (items: string[]) => new Intl.ListFormat(language.locale, { style: "narrow" }).format(items);

export function seconds(ms: number): string {
  const digits = ms < 1000 ? 2 : 1;
  return t("seconds", { count: number(ms / 1000, { minimumFractionDigits: digits, maximumFractionDigits: digits }) });
}

/** Such as "1 h 5 min". */
export function duration(totalSeconds: number): string {
  const total = Math.max(0, Math.round(totalSeconds));
  const [hours, minutes, rest] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const parts = [hours > 0 && t("hours", { count: hours }), minutes > 0 && t("minutes", { count: minutes })];
  return [...parts, (rest > 0 || total === 0) && t("seconds", { count: rest })].filter(Boolean).join(" ");
}

export const dotted = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" · ");

/** How many midnights have passed since then. */
export function daysAgo(iso: string): number {
  const midnight = (date: Date) => date.setHours(0, 0, 0, 0);
  return Math.round((midnight(new Date()) - midnight(new Date(iso))) / 86_400_000);
}

export function bytes(count: number): string {
  return count >= 1e9
    ? number(count / 1e9, { style: "unit", unit: "gigabyte", maximumFractionDigits: 1 })
    : number(count / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 0 });
}

export function hostOf(url: string): string {
  try {
    return new URL(url).hostname;
  } catch {
    return "";
  }
}
