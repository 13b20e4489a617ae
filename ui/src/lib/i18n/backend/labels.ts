import type { Message } from "./template";

/** The descriptions of models and of the shipped packs, and the credits of sources. */
export const LABELS: Message[] = [
  ["Qwen3 1.7B: English and Chinese", "Qwen3 1.7B：支持中文和英文"],
  ["Qwen3 0.6B: for small phones", "Qwen3 0.6B：适合内存较小的手机"],
  ["Qwen3 4B: for large phones and tablets", "Qwen3 4B：适合大内存手机和平板"],
  ["SmolLM3 3B: English and Chinese; 1.9 GB once converted", "SmolLM3 3B：支持中文和英文，转换后 1.9 GB"],
  ["SmolLM2 1.7B: mainly English; 1.06 GB once converted", "SmolLM2 1.7B：以英文为主，转换后 1.06 GB"],
  ["SmolLM2 360M: for trying an engine; too weak for daily use", "SmolLM2 360M：仅供试用引擎，不适合日常使用"],
  ["Whisper tiny: speech to text, the fastest", "Whisper tiny：语音转文字，速度最快"],
  ["Whisper base: speech to text, for most phones", "Whisper base：语音转文字，适合大多数手机"],
  ["Whisper small: speech to text, the best in Chinese", "Whisper small：语音转文字，中文效果最好"],
  ["An imported GGUF file", "导入的 GGUF 文件"],
  [
    "A morning brief (早报) with today's weather, events, open to-dos and headlines. Use it when the user asks for their brief or for an overview of the day.",
    "汇总今天的天气、日程、未完成的待办和新闻头条。",
  ],
  [
    "An evening review (晚间回顾) that prepares for tomorrow with its events, its weather, and the alarms and to-dos that are set.",
    "为明天做准备：查看明天的日程和天气，以及已设的闹钟和待办。",
  ],
  [
    "A check before leaving home (出门检查) of the battery, the weather, today's events and the shopping list.",
    "出门前看一眼电量、天气、今天的日程和购物清单。",
  ],
  ["Weather data by Open-Meteo.com, CC BY 4.0", "天气数据来自 Open-Meteo.com，CC BY 4.0"],
  ["Rates from Frankfurter", "汇率来自 Frankfurter"],
  ["Wikipedia, CC BY-SA 4.0", "维基百科，CC BY-SA 4.0"],
  ["Powered by Brave", "由 Brave 提供支持"],
];
