import type { Message } from "./template";

/** Failures of the phone or computer, its key store and its microphone. */
export const DEVICE: Message[] = [
  ["This device cannot do that.", "此设备不支持这项操作。"],
  [
    "The system did not say whether it was done; check before trying again.",
    "系统没有告知操作是否完成，请先确认再重试。",
  ],
  [
    "The system has not granted a permission that this needs; grant it in the system's settings.",
    "系统尚未授予所需的权限，请在系统设置中授权。",
  ],
  [
    "The system denies Atlan the permission for this; grant it in the system's settings.",
    "系统拒绝了 Atlan 的这项权限，请在系统设置中授权。",
  ],
  [
    "Open calendar and contact files with the system's own apps; Atlan reads those.",
    "请用系统自带的应用打开日历和联系人文件，Atlan 会从那里读取。",
  ],
  ["The event is no longer there; look at the calendar again.", "该日程已不存在，请重新查看日历。"],
  [
    "The series repeats on fixed days, so it cannot move to another; change one occurrence, or add a new series.",
    "这个系列在固定的日子重复，无法改到别的日子；请只改其中一次，或添加新的系列。",
  ],
  [
    "The series' rule fixes its days or hours, so it cannot move like that; change one occurrence, or add a new series.",
    "这个系列的规则限定了日子或钟点，无法这样移动；请只改其中一次，或添加新的系列。",
  ],
  [
    "Another app has changed this series from one date on, which Atlan cannot edit; change it there.",
    "其他应用从某一天起改动了这个系列，Atlan 无法编辑，请在那个应用中修改。",
  ],
  ["No app on this phone can do that; install one first.", "手机上没有能完成此操作的应用，请先安装。"],
  [
    "Another app cannot be opened from the background; return to Atlan, and ask again.",
    "无法在后台打开其他应用，请回到 Atlan 后再试。",
  ],
  [
    "No calendar on this phone can be written to; add one in the calendar app.",
    "手机上没有可写入的日历，请先在日历应用中添加一个。",
  ],
  ["The phone found no position; switch location on, or name the place.", "手机未能定位，请开启定位，或直接说出地点。"],
  [
    "Atlan was not allowed to read the clipboard; keep it in view, and allow pasting.",
    "Atlan 未获准读取剪贴板，请让它保持在前台，并允许粘贴。",
  ],
  ["The system refused ({message}); try again.", "系统拒绝了此操作（{message}），请重试。"],
  ["The system's answer to {command} cannot be read; update Atlan.", "无法读取系统对 {command} 的响应，请更新 Atlan。"],
  ["The system did not report its state; try again.", "系统没有返回设备状态，请重试。"],
  ["The system call broke off ({error}).", "系统调用中断（{error}）。"],
  [
    "The clipboard cannot be reached ({error}); run Atlan in a desktop session.",
    "无法访问剪贴板（{error:cause}），请在桌面环境中运行 Atlan。",
  ],
  [
    "No notification could be shown ({error}); run Atlan in a desktop session.",
    "无法显示通知（{error}），请在桌面环境中运行 Atlan。",
  ],
  [
    "No app opened the {scheme}: link; set a default app for such links.",
    "没有应用能打开 {scheme}: 链接，请为这类链接设置默认应用。",
  ],
  [
    "{id} did not start ({cause}); check that it is still installed.",
    "{id} 未能启动（{cause:cause}），请确认它没有被卸载。",
  ],
  ["{program} failed ({cause}); check that it works.", "{program} 运行失败（{cause}），请检查它能否正常使用。"],
  [
    "Tesseract has neither English nor Chinese; install its eng or chi_sim data.",
    "Tesseract 缺少中英文语言包，请安装 eng 或 chi_sim 数据。",
  ],
  [
    "This device has no key store; give the key in the environment.",
    "此设备没有密钥库，无法保存密钥。请改用不需要密钥的服务或本机模型。",
    "This device has no key store, so the key cannot be kept; use a service that needs none, or an on-device model.",
  ],
  [
    "The system's key store cannot be used ({error}); unlock it, or put the key in {}.",
    "无法使用系统的密钥库（{error}），请解锁后重试，或把密钥放入环境变量 {0}。",
  ],
  [
    "The key store cannot be used ({error}); unlock the phone, and try again.",
    "无法使用密钥库（{error:cause}），请解锁手机后重试。",
  ],
  [
    "The microphone cannot be used ({0}); check that one is connected and that no other app holds it.",
    "无法使用麦克风（{0:cause}），请确认它已连接且未被其他应用占用。",
  ],
  [
    "The voice model cannot be used ({0}); remove it, and download it again.",
    "无法使用语音模型（{0:cause}），请移除后重新下载。",
  ],
];
