// The control that each setting gets. One that is not named here goes by the look of its default.
import { t } from "../lib/i18n/language.svelte";

export function choicesOf(key: string): Record<string, string> | undefined {
  const words = t().settings;
  const choices: Record<string, Record<string, string>> = {
    "ui.language": { system: words.system, en: "English", zh: "简体中文" },
    "ui.theme": { system: words.system, ...words.themes },
    "ui.text_size": { 100: "100%", 115: "115%", 130: "130%", 150: "150%" },
    "routing.mode": words.modes,
    "local.engine": { "llama-cpp": "llama.cpp", mistralrs: "mistral.rs" },
    "local.trust": words.trust,
    "search.service": { wikipedia: words.wikipedia, searxng: "SearXNG", brave: "Brave", tavily: "Tavily" },
    "voice.recogniser": words.recognisers,
    "voice.model": { "whisper-tiny": "Whisper Tiny", "whisper-base": "Whisper Base", "whisper-small": "Whisper Small" },
  };
  return choices[key];
}

export const isList = (key: string) => /^(news\.feeds_|web\.allow_private_hosts|logs\.indices)/.test(key);
