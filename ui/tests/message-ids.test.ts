// Ids are plain strings, so this does what the compiler cannot.
import { expect, test } from "vitest";
import { idsOf, list, messagesOf, read, variablesOf } from "./fluent";

const files = list("ui/src", true).filter((path) => /\.(ts|svelte)$/.test(path) && !path.endsWith("generated.ts"));
const source = files.map((path) => read("ui/src", path)).join("\n");
const known = new Set(idsOf("en", /^(app|backend)/));

/** What each call of `t` or `find` holds, up to its arguments. */
const calls = Array.from(source.matchAll(/\b(?:t|find)\(\s*(`.*?`|[^(){},`]*)/g), ([, first = ""]) => first);
/** A string that is compared is no id. */
const literals = calls
  .filter((call) => !call.startsWith("`"))
  .flatMap((call) => Array.from(call.matchAll(/(?<!== )"([\w-]+)"/g), ([, id = ""]) => id));
/** Such as `cause-*`. */
const families = new Set(
  calls.filter((call) => call.startsWith("`")).map((call) => call.slice(1, -1).replace(/\$\{.*?\}/g, "*")),
);

const words = (text: string) => text.split(" ");
const union = (type: string) =>
  new RegExp(`type ${type} = (.*);`).exec(read("ui/src/lib/generated.ts"))?.[1]?.match(/\w+/g) ?? [type];

/** What takes the place of the star. */
const MEMBERS: Record<string, string[]> = {
  "*-title": words("models packs servers calendars services permissions audit data health advanced"),
  "advanced-groups-*": words("runs context local remote addresses replies operator other"),
  "approval-*": [...union("Choice"), "outside_text", "unknown_outcome"],
  "approval-formats-*": words("number lines json"),
  "audit-verdicts-*": words("all allowed refused"),
  "cards-*": words("reminder alarm timer"),
  "cards-kinds-*": words("memo fact todo reminder event"),
  "cards-scopes-*": words("following all"),
  "cause-*": union("Cause"),
  "composer-*": words("camera photos files"),
  "first-run-points-*-body": words("bolt eye lock"),
  "first-run-points-*-title": words("bolt eye lock"),
  "guess-*": words("once deny"),
  "guess-about-*": words("item left_out half_of_day day time list entries fact wording reading"),
  "guess-other-*": words("half_of_day day list fact"),
  "library-*-add": union("Kind"),
  "library-*-none": union("Kind"),
  "library-*-text": union("Kind"),
  "library-*-title": union("Kind"),
  "menu-ages-*": words("today yesterday week older"),
  "models-stage-*": union("Stage"),
  "permissions-effect-*": union("SkillEffect"),
  "permissions-policy-*": union("Policy"),
  "permissions-sources-*": union("Source"),
  "server-tools-states-*": words("new changed"),
  "services-keys-*": words("search logs moderation"),
  "settings-groups-*": words("abilities privacy appearance system"),
  "settings-modes-*": words("automatic on-device remote-first"),
  "settings-recognisers-*": union("Recogniser"),
  "settings-trust-*": words("trial always never"),
  "status-*": [...union("CallStatus"), "running", "waiting", "paused", "stopped", "looked"],
  "system-prompt-*": words("once deny"),
  "tier-*": union("Tier"),
  "trial-*": words("running passed failed"),
  "voice-*": words("listening transcribing"),
  "voice-by-*": union("Recogniser"),
  "welcome-suggestions-*": words("calculator partly calendar todo"),
  "why-*": union("Routing"),
};

/** Looked up by a name that the backend gives, with a fallback for one that is not listed. */
const OPEN = words(
  "argument-name-* choice-name-*-* health-topics-* model-description-* pack-description-* provider-regional-* setting-name-* settings-kinds-* skill-name-*",
);

const members = Object.entries(MEMBERS).flatMap(([family, names]) =>
  names.map((name) => family.replace("*", name.replaceAll("_", "-"))),
);

test("every id in use exists", () => {
  expect([...families].sort()).toEqual([...Object.keys(MEMBERS), ...OPEN].sort());
  expect([...literals, ...members].filter((id) => !known.has(id))).toEqual([]);
});

test("every message of the app is used", () => {
  const used = new Set([...literals, ...members]);
  const isOpen = (id: string) => OPEN.some((family) => id.startsWith(family.replace(/\*.*/, "")));
  expect(idsOf("en", /^app/).filter((id) => !used.has(id) && !isOpen(id))).toEqual([]);
});

test("a call gives the variables that its message takes", () => {
  const lacking = messagesOf("en", /^app/).flatMap((message) =>
    Array.from(source.matchAll(new RegExp(`\\bt\\(\\s*"${message.id.name}"(\\)|,[^}]*)`, "g"))).flatMap(
      ([call, args = ""]) =>
        variablesOf(message).every((name) => new RegExp(`[{,]\\s*${name}\\s*([:,]|$)`).test(args)) ? [] : call,
    ),
  );
  expect(lacking).toEqual([]);
});

test("every model of the catalogue and every shipped pack is described, and nothing else", () => {
  const catalogue = read("crates/downloads/src/catalogue.rs");
  const models = Array.from(
    catalogue.matchAll(/(?:\bid:|const (?:DEFAULT|FALLBACK): &str =) "(.*)"/g),
    ([, id = ""]) => id,
  );
  const described = [
    ...models.map((id) => `model-description-${id.replaceAll(".", "-")}`),
    ...list("packs").map((name) => `pack-description-${name}`),
  ];
  expect(idsOf("en", /descriptions/).sort()).toEqual(described.sort());
  expect(list("packs").filter((name) => !known.has(`skill-name-pack-${name}`))).toEqual([]);
});

test("the source holds no Chinese", () => {
  expect(files.filter((path) => /\p{Script=Han}/u.test(read("ui/src", path)))).toEqual([]);
});
