import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cpuUsage } from "node:process";
import { beforeEach, describe, expect, test } from "vitest";
import type { ToolResult } from "../src/lib/generated";
import { FAILURES, failureText, FILTERS, labelText, reportText, resultText } from "../src/lib/i18n/backend";
import { CAUSES } from "../src/lib/i18n/backend/causes";
import { LABELS } from "../src/lib/i18n/backend/labels";
import { REPORTS } from "../src/lib/i18n/backend/reports";
import { parse, PLACEHOLDER } from "../src/lib/i18n/backend/template";
import { language, languageOf, skillName } from "../src/lib/i18n/language.svelte";

const ROOT = join(import.meta.dirname, "../..");
const MESSAGES = [...FAILURES, ...CAUSES, ...REPORTS, ...LABELS];

const list = (folder: string, recursive = false) => readdirSync(join(ROOT, folder), { recursive, encoding: "utf8" });
const read = (...path: string[]) => readFileSync(join(ROOT, ...path), "utf8");
const packs = list("packs").map((name) => ({
  name,
  description: /^description: (.*)$/m.exec(read("packs", name, "SKILL.md"))?.[1] ?? "",
}));

beforeEach(() => language.choose("zh"));

describe("the tables", () => {
  test("every template is still a string in the Rust sources, or a pack's description", () => {
    // Renaming a variable does not change the message.
    const shape = (text: string) => text.replace(PLACEHOLDER, "{}");
    const sources = [...list("crates").map((crate) => `crates/${crate}/src`), "src-tauri/src"]
      .flatMap((folder) => list(folder, true).flatMap((file) => (file.endsWith(".rs") ? read(folder, file) : [])))
      .join("\n")
      .replace(/\\(?:\r?\n\s*|(["'\\]))/g, "$1");
    // Each line of a report is a template of its own.
    const lines = sources.replaceAll("\\n", '"');
    const known = shape(lines) + packs.map(({ description }) => `"${description}"`).join();
    expect(MESSAGES.map(([rust]) => rust).filter((rust) => !known.includes(`"${shape(rust)}"`))).toEqual([]);
  });

  test("a wording uses only its template's values, and filters that exist", () => {
    const faulty = MESSAGES.filter(([rust, zh, en = ""]) =>
      [...(zh + en).matchAll(PLACEHOLDER)].some(
        ([, name = "", filter]) => !parse(rust).names.includes(name) || (filter && !FILTERS[filter]),
      ),
    );
    expect(faulty).toEqual([]);
  });

  test("no wording sends the user to the command line", () => {
    expect(MESSAGES.filter(([rust, zh, en = rust]) => /`atlan |ATLAN_|HF_ENDPOINT/.test(zh + en))).toEqual([]);
  });

  test("no failure is taken for another", () => {
    const sample = (text: string) => text.replace(PLACEHOLDER, "7");
    const mistaken = FAILURES.filter(
      ([rust, zh]) => !zh.includes(":known}") && failureText(sample(rust)) !== sample(zh),
    );
    expect(mistaken).toEqual([]);
  });

  test("the shipped packs have Chinese names and descriptions", () => {
    for (const { name, description } of packs) {
      expect(languageOf(skillName(`pack_${name.replaceAll("-", "_")}`))).toBe("zh");
      expect(labelText(description)).not.toMatch(/[a-z]/);
    }
  });
});

test("a command gives way to a screen in both languages", () => {
  const text = "The model tiny is not installed; fetch it in the app's settings or with `atlan model pull tiny`.";
  expect(failureText(text)).toBe("模型 tiny 尚未安装，请在“设置 → 模型”中下载。");
  language.choose("en");
  expect(failureText(text)).toBe("The model tiny is not installed; download it in Settings → Models.");
  expect(failureText("There is nothing to undo.")).toBe("There is nothing to undo.");
});

test("causes and skills within a message are translated, and the user's words are kept", () => {
  expect(failureText("a.ics: not UTF-8 text; save it as UTF-8.")).toBe("a.ics：不是 UTF-8 文本，请另存为 UTF-8。");
  expect(
    failureText(
      '"$& {0} 买菜" has changed since, so it was left as it is. The next undo takes back the action before it.',
    ),
  ).toBe("“$& {0} 买菜”后来有过改动，因此保持原样。再次撤销将撤回它之前的那项操作。");
  expect(reportText("40 skills can be used. Not call_dial (unsupported), news (never).")).toBe(
    "有 40 项技能可用。不可用的有：拨号（此设备不支持）、新闻（已设为从不）。",
  );
  expect(reportText("The pack trip is imported. It may use: any skill. Its scripts are never run.")).toBe(
    "技能包 trip 已导入。可使用：任何技能。其中的脚本不会被运行。",
  );
});

test("the failures of the trial and of a built-in model are translated", () => {
  expect(failureText("The trial's outcome could not be kept (os error 28); check the models folder.")).toBe(
    "无法保存测试结果（os error 28），请检查模型文件夹。",
  );
  expect(failureText("A model inside Atlan is damaged; install Atlan again.")).toBe(
    "Atlan 内置的模型已损坏，请重新安装 Atlan。",
  );
});

test("an unknown failure gets a lead-in, and a Chinese one is left alone", () => {
  expect(failureText("Odd: nobody answers.")).toBe("操作未成功：Odd: nobody answers.");
  expect(failureText("找不到这个地点。")).toBe("找不到这个地点。");
});

test("only the text of a call that did not work is translated", () => {
  const text = "This device cannot do that.";
  expect(resultText({ status: "error", text } as ToolResult)).toBe("此设备不支持这项操作。");
  expect(resultText({ status: "ok", text } as ToolResult)).toBe(text);
});

test("long and repetitive messages take no time to speak of", () => {
  // Processor time, which other work on the machine does not add to.
  const started = cpuUsage();
  for (const piece of [" is busy or failing (status ", ": ", " The next undo takes back the action before it."]) {
    failureText(piece.repeat(20_000));
    failureText(`${piece.repeat(20_000)}.`);
  }
  expect(cpuUsage(started).user / 1000).toBeLessThan(3000);
});

test("several unreadable events, and several remarks on a pack, are all translated", () => {
  expect(
    failureText(
      'a.ics: the start, end or repeat rule of "A", "B" and 2 more cannot be read, or it repeats more than 100,000 times; correct or remove that event. Other events imported: 5.',
    ),
  ).toBe(
    "a.ics：“A”、“B”及另外 2 个日程的起止时间或重复规则无法读取，或重复超过 10 万次。请更正或删除该日程。其余 5 个日程已导入。",
  );
  expect(
    reportText(
      "The pack trip is imported. It may use: weather. Its scripts are never run. Atlan has no skill named Bash, so those names in its allowed-tools are ignored.",
    ),
  ).toBe(
    "技能包 trip 已导入。可使用：天气。其中的脚本不会被运行。Atlan 没有名为 Bash 的技能，已忽略 allowed-tools 中的这些名称。",
  );
});

test("a report, and a failure with a list, are translated line by line", () => {
  const unread = "- conversations and their steps: 3\n- settings: an unknown number";
  const listed = "- 对话及其步骤：3\n- 设置：数量不明";
  expect(reportText(`Records recovered: 9.\nOf the damaged database, these could not be read:\n${unread}`)).toBe(
    `已恢复 9 条记录。\n损坏的数据库中，以下内容无法读取：\n${listed}`,
  );
  expect(
    failureText(`The database is damaged; recover it, and export again. Missing from this backup:\n${unread}`),
  ).toContain(`无法备份的内容：\n${listed}`);
});

test("a pack's description is kept word for word, even where it reads like a message", () => {
  for (const lang of ["zh", "en"]) {
    language.choose(lang);
    for (const [rust] of MESSAGES) {
      const report = `The pack trip is imported. It may use: weather.\nA model reads this of the pack trip: ${rust}`;
      expect(reportText(report).split("\n")[1]).toContain(rust);
    }
  }
});
