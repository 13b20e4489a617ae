// Made-up conversations that between them show every card and state.
import type { Cause, Event, JsonValue, Message, ToolResult } from "../../src/lib/generated";
import { approval, call, decision, ended, reply, request, result, thinking, within } from "../events";
import { pressing, reading } from "../screen-task";

export type Say = (en: string, zh: string) => string;

const did = (skill: string, data: JsonValue, text = "", rest: Partial<ToolResult> = {}): Event[] => [
  call(skill, skill, { when: "tomorrow" }),
  result(skill, text, { data, ...rest }),
];

export const KEYS = ["4", "8", "×", "0", ".", "1", "5", "="];

export function forecastIn(say: Say): JsonValue {
  const day = (date: string, code: number, description: string, low: number, high: number, rain_chance: number) => ({
    date,
    code,
    description,
    low,
    high,
    rain_chance,
  });
  return {
    place: say("Lisbon", "杭州"),
    region: say("Portugal", "浙江"),
    now: { temperature: 17.4, description: say("partly cloudy", "多云") },
    days: [
      day("2027-01-13", 2, say("partly cloudy", "多云"), 11, 18, 0),
      day("2027-01-14", 63, say("moderate rain", "中雨"), 9, 14, 80),
      day("2027-01-15", 0, say("clear", "晴"), 12, 21, 0),
    ],
    credit: { text: "Weather data by Open-Meteo.com, CC BY 4.0", url: "https://weather.example" },
  };
}

export function conversationsIn(say: Say): Record<string, Event[][]> {
  const choices = [
    {
      text: say("Add an event · Dentist with Maya · on Friday at three", "添加日程 · 和小敏看牙医 · 周五下午三点"),
      skill: "calendar_add",
      args: {},
    },
    { text: say("Set a reminder · Dentist", "设置提醒 · 看牙医"), skill: "reminder_set", args: {} },
  ];
  const weather = did("weather", forecastIn(say));
  const umbrella = say("Take an umbrella", "带伞");
  const plan: Event = {
    type: "plan",
    text: say("1. Check the forecast\n2. Set a reminder if it will rain", "1. 查看天气预报\n2. 如果下雨就设置提醒"),
  };
  const opening = [
    request(say("Remind me to take an umbrella if it rains tomorrow", "如果明天下雨，提醒我带伞")),
    thinking,
    decision(),
    plan,
    ...weather,
  ];
  const asks = (cause: Cause, summary: string, skill = "message_draft"): Event[][] => [
    [
      ...opening,
      call("a", skill, {
        ...(skill === "email_draft" && { subject: say("Tomorrow", "明天的安排") }),
        to: say("Maya", "小敏"),
        body: say("Rain tomorrow. Shall we meet indoors?", "明天下雨，我们改在室内见面吧？"),
      }),
      {
        type: "approval_requested",
        call_id: "a",
        skill,
        summary,
        reason: say("You asked me to tell Maya.", "你让我告诉小敏。"),
        cause,
      },
    ],
  ];
  const draft = say(
    "Draft a message to Maya Chen (+351 912 345 678): “Rain tomorrow. Shall we meet indoors?”",
    "起草短信给陈小敏（138 0013 8000）：“明天下雨，我们改在室内见面吧？”",
  );
  const run = (text: string, ...events: Event[]) => [request(text), ...events, ended()];
  const [host, kinds] = ["api.deepseek.com", { list: [{ id: "name-of-kind", args: { kind: "calendar" } }] }];
  const halts = (message: Message): Event[][] => [
    [request(say("Plan my weekend", "帮我安排周末")), Object.assign(ended("interrupted", "It stopped."), { message })],
  ];
  const headline = (title: string) => ({
    title,
    url: "https://news.example/a",
    source: say("The Daily", "每日新闻"),
    published: "2027-01-13T07:10:00",
  });
  const tip = Object.assign(
    request(say("Work out a tip of 15% on 48 in the calculator", "用计算器算 48 的 15% 小费")),
    { lang: say("en", "zh") },
  );
  const item = (text: string) => ({ text, list: say("shopping", "购物") });
  const page = did("read_page", {
    title: say("Ten quiet walks along the coast", "十条安静的海边步道"),
    url: "https://walks.example/coast",
    image: "https://walks.example/lead.jpg",
    page: 1,
    pages: 3,
  });

  return {
    task: [
      [
        ...opening,
        ...did("reminder_set", { text: umbrella, at: "2027-01-14T08:00:00", kind: "reminder" }, "", { undoable: true }),
        reply(
          say("Rain is **likely tomorrow**, so I will remind you at 8:00.", "明天**很可能下雨**，我会在 8:00 提醒你。"),
        ),
        ended(),
      ],
    ],
    screen: [[tip, ...reading, ...pressing(KEYS), reply(say("The tip is 7.20.", "小费是 7.20。")), ended()]],
    "screen-approval": [
      [
        tip,
        ...reading,
        ...pressing(KEYS.slice(0, 2)),
        call("a", "screen_act", { action: "tap", element: "3" }),
        {
          type: "approval_requested",
          call_id: "a",
          skill: "screen_act",
          summary: say(
            'In Wallet, tap "Pay". This may send, pay, delete or grant something. The screen shows: Harbour Café, €55.20, card ending in 4410',
            "在“钱包”中点按“付款”。这可能会发送、付款、删除或授权。屏幕显示：老码头咖啡，¥55.20，尾号 4410 的银行卡",
          ),
          reason: null,
          cause: "every_time",
        },
      ],
    ],
    powers: [
      run(
        say(
          "What did I miss, what is on at home, and which recipes are there?",
          "我错过了什么？家里开着什么？有哪些配方？",
        ),
        ...did("notifications_read", {
          notifications: [
            {
              app: "Signal",
              title: say("Maya", "小敏"),
              text: say("Running late", "我会晚点到"),
              at: "2027-01-13T07:40:00",
            },
          ],
        }),
        ...did("home_list", {
          things: [
            { text: say("Lamp", "台灯"), room: say("Study", "书房"), scene: false, on: true },
            { text: say("Film night", "电影之夜"), room: "", scene: true, on: null },
          ],
        }),
        ...did("recipe_list", { recipes: [{ text: say("Tip", "小费"), app: say("Calculator", "计算器"), steps: 8 }] }),
      ),
    ],
    running: [[...opening, call("a", "reminder_set")]],
    thinking: [[request(say("Plan my weekend", "帮我安排周末")), thinking]],
    "remote-wait": [
      [
        request(say("Plan my weekend", "帮我安排周末")),
        { type: "thinking", model: "deepseek-reasoner", tier: "remote", why: "complex" },
      ],
    ],
    approval: asks("ask", say("Copy “Rain tomorrow” to the clipboard", "把“明天下雨”复制到剪贴板"), "clipboard_write"),
    guess: [
      [
        request(say("Remind me tomorrow at 7 to ring Maya", "明天7点提醒我给小敏打电话")),
        decision("model", { guess: { about: "half_of_day", others: [{ text: "19:00", args: {} }] } }),
        call("a", "reminder_set"),
        approval(
          "a",
          say("Remind you on Thursday at 07:00: ring Maya", "周四 07:00 提醒你：给小敏打电话"),
          "every_time",
        ),
      ],
    ],
    message: asks("every_time", draft),
    email: asks("every_time", draft, "email_draft"),
    consent: halts({ id: "remote-needs-consent", args: { host, kinds } }),
    "follow-up-consent": halts({ id: "remote-follow-up-needs-consent", args: { host, kinds } }),
    "refused-key": halts({ id: "remote-key-refused", args: { host } }),
    "missing-model": halts({ id: "model-needed" }),
    "live-cards": [
      run(
        say("Time the pasta, and show my shopping list", "给煮面计时，再看看购物清单"),
        ...did("timer_set", { handle: "pasta", text: "", at: "2027-01-13T12:10:00", kind: "timer" }, "", {
          undoable: true,
        }),
        ...did("reminder_set", { handle: "gone", text: umbrella, at: "2027-01-14T08:00:00", kind: "reminder" }),
        ...did("todo_list", { items: ["milk", "candles"].map((handle) => ({ ...item(""), handle })) }),
      ),
    ],
    warning: asks("outside_text", draft),
    "changed-tool": asks(
      "ask",
      [
        say("Call light on home with {}", "在 home 上调用 light，参数为 {}"),
        say(
          "The server has changed this tool. If you allow the call, models will read this of it:",
          "服务器更改了此工具。若允许此次调用，模型今后将读到以下说明：",
        ),
        "Turns a light on or off, or sets its brightness. ".repeat(30),
        "room: The room that the light is in",
      ].join("\n"),
      "mcp_home_light_1",
    ),
    prompt: asks(
      "system_prompt",
      say(
        "Atlan needs your contacts to find Maya's number. The system will ask next.",
        "Atlan 需要读取联系人来查找小敏的号码，接下来系统会请求授权。",
      ),
    ),
    question: [
      [
        request(say("Will it rain?", "会下雨吗？")),
        call("a", "weather"),
        { type: "question", call_id: "a", argument: "city", text: say("Which city?", "哪个城市？") },
      ],
    ],
    choices: [
      [
        request(say("Dentist with Maya on Friday at three", "周五下午三点和小敏看牙医")),
        decision("model", { choices }),
        reply(
          say("I am not sure, so this was not done. Did you mean:", "我不太确定，因此未执行。你是想：") +
            choices.map(({ text }, index) => `\n${index + 1}. ${text}`).join(""),
        ),
        ended(),
      ],
    ],
    agenda: [
      [
        request(say("What is on today, and what do I need to buy?", "今天有什么安排？要买什么？")),
        { type: "scheduled" },
        ...did("calendar_query", {
          events: [
            { title: say("Maya's birthday", "小敏生日"), start: "2027-01-13T00:00:00", all_day: true },
            {
              title: say("Design review", "设计评审"),
              start: "2027-01-13T10:30:00",
              end: "2027-01-13T11:30:00",
              place: say("Room 4", "4 号会议室"),
            },
          ],
          reminders: [{ text: say("Order the cake", "订蛋糕"), at: "2027-01-13T09:00:00", kind: "reminder" }],
        }),
        ...did("todo_list", { items: [item(say("Oat milk", "燕麦奶")), item(say("Candles", "蜡烛"))], more: 3 }),
        ended(),
      ],
    ],
    changes: [
      [
        request(say("Move yoga to ten from now on, and pause the tea", "以后瑜伽改到十点，再暂停泡茶计时")),
        ...did("calendar_update", {
          event: {
            title: say("Yoga", "瑜伽"),
            start: "2027-01-13T10:00:00",
            end: "2027-01-13T11:00:00",
            repeats: true,
          },
          scope: "following",
          clashes: [
            { title: say("Design review", "设计评审"), start: "2027-01-13T10:30:00", end: "2027-01-13T11:30:00" },
          ],
        }),
        ...did("calendar_free", { slots: [{ start: "2027-01-13T13:00:00", end: "2027-01-13T15:30:00" }], more: 2 }),
        ...did("timer_control", { text: say("Tea", "泡茶"), at: null, kind: "timer", paused: true, seconds_left: 270 }),
        ended(),
      ],
    ],
    web: [
      run(
        say("Any news? And read that page", "有什么新闻？再读一下那个网页"),
        ...did("news", {
          headlines: [
            headline(say("Night trains return to the south after twenty years", "时隔二十年，夜间列车重返南方")),
            headline(say("A dry winter worries growers", "暖冬少雨令果农担忧")),
          ],
        }),
        ...page,
      ),
    ],
    figures: [
      run(
        say("Errors in the last hour", "最近一小时的错误"),
        ...did("logs_query", {
          total: 1284,
          groups: [
            { key: "checkout", count: 912 },
            { key: "search", count: 301 },
            { key: "auth", count: 71 },
          ],
          samples: ["timeout"],
        }),
      ),
      run(
        say("How long until 1 March?", "离3月1日还有几天？"),
        ...did("date_time", { local: "2027-03-01T00:00:00", days_away: 47 }),
      ),
      run("37 × 43", ...did("calculate", { expression: "37 × 43", value: 1591 })),
    ],
    photo: [
      [
        {
          type: "request",
          text: say("Add these to my list", "把这些加到清单"),
          lang: "en",
          attachments: [
            { name: "list.jpg", file: "list.jpg" },
            { name: "notes.pdf", file: "notes.pdf" },
          ],
        },
        ...did("read_image", { name: "list.jpg", page: 1, pages: 1 }),
        ...did("todo_add", { items: [item(say("Lemons", "柠檬"))] }, "", { undoable: true }),
        ended(),
      ],
    ],
    worker: [
      [
        request(say("Summarise walks.example/coast", "总结 walks.example/coast")),
        { type: "marked", marks: { untrusted: true, private: [] } },
        ...did("mcp_home_lights", { server: "home", tool: "lights" }, say("Two lights are on.", "有两盏灯亮着。")),
        call("d", "delegate"),
        ...within(
          "d",
          request(say("Read the page and list the walks", "阅读网页并列出步道")),
          { type: "limited", skills: ["read_page"], rounds: 3 },
          ...page,
          thinking,
        ),
      ],
    ],
    trouble: [
      [
        request(say("What is on today?", "今天有什么安排？")),
        ...did(
          "calendar_query",
          { cause: "system_blocked" },
          say("The system does not let Atlan read the calendar.", "系统不允许 Atlan 读取日历。"),
          { status: "denied" },
        ),
        ended("failed", "The server answered 500."),
      ],
      [request(say("Plan my weekend", "帮我安排周末")), thinking, ended("interrupted")],
    ],
    markdown: [
      run(
        say("Compare the two trains", "比较这两趟列车"),
        reply(
          say(
            "## Two ways south\nThe **night train** saves a hotel. See [the timetable](https://rail.example).\n\n| Train | Leaves | Fare |\n|-|-|-|\n| Day | 09:10 | €42 |\n| Night | 22:35 | €68 |\n\n- Book `seat 41`\n- Bring water\n\n![map](https://rail.example/map.png)",
            "## 两种南下方式\n**夜车**可以省一晚住宿，详见[时刻表](https://rail.example)。\n\n| 列车 | 发车 | 票价 |\n|-|-|-|\n| 日间 | 09:10 | ¥320 |\n| 夜间 | 22:35 | ¥510 |\n\n- 预订 `41 号`座位\n- 带上水\n\n![地图](https://rail.example/map.png)",
          ),
        ),
        decision("noticed"),
        ...did(
          "memory_save",
          { fact: say("I live in Lisbon", "我住在杭州"), replaced: say("I live in London", "我住在上海") },
          "",
          { undoable: true },
        ),
      ),
    ],
  };
}
