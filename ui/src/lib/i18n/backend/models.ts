import type { Message } from "./template";

/** Failures of on-device models, their downloads, and providers. */
export const MODELS: Message[] = [
  [
    "This model's chat template failed ({cause}); choose another model, or another GGUF file of this one.",
    "此模型的对话模板无法使用（{cause}），请换一个模型，或换用它的另一个 GGUF 文件。",
  ],
  ["A model inside Atlan is damaged; install Atlan again.", "Atlan 内置的模型已损坏，请重新安装 Atlan。"],
  [
    "The trial's outcome could not be kept ({error}); check the models folder.",
    "无法保存测试结果（{error}），请检查模型文件夹。",
  ],
  ["This step needs a model.", "这一步需要模型。"],
  [
    "The request is too long for this model; shorten it, or start a new conversation.",
    "请求对这个模型来说太长了，请缩短内容或开始新对话。",
  ],
  [
    "The model {name} is not installed; fetch it in the app's settings or with `atlan model pull {name}`.",
    "模型 {name} 尚未安装，请在“设置 → 模型”中下载。",
    "The model {name} is not installed; download it in Settings → Models.",
  ],
  [
    "There is no model at {file}; correct the path, or pick an id from `atlan model list`.",
    "在 {file} 找不到模型，请在“设置 → 模型”中另选一个。",
    "There is no model at {file}; pick another in Settings → Models.",
  ],
  [
    'There is no model named "{id}"; `atlan model list` shows them all.',
    "没有名为“{id}”的模型，可在“设置 → 模型”中查看全部模型。",
    'There is no model named "{id}"; Settings → Models shows them all.',
  ],
  [
    'There is no voice model named "{id}"; set voice.model to whisper-tiny, whisper-base or whisper-small.',
    "没有名为“{id}”的语音模型，请在“设置 → 搜索、语音与服务”中另选一个。",
    'There is no voice model named "{id}"; pick another in Settings → Search, voice and services.',
  ],
  [
    "{file} is damaged or is not a model that this engine reads; remove it and fetch it again with `atlan model pull`.",
    "{file} 已损坏，或不是此引擎支持的模型。请在“设置 → 模型”中移除后重新下载。",
    "{file} is damaged or is not a model that this engine reads; remove it and download it again in Settings → Models.",
  ],
  [
    "The on-device model failed ({error}); close other apps to free memory, and try again.",
    "本机模型运行失败（{error:cause}），请关闭其他应用以释放内存，然后重试。",
  ],
  [
    "This processor lacks AVX2, which on-device models need; set up a remote model instead.",
    "此处理器不支持本机模型所需的 AVX2，请改用远程模型。",
  ],
  [
    "This build has no kernels for this processor; set up a remote model instead.",
    "此版本无法在这款处理器上运行本机模型，请改用远程模型。",
  ],
  ["The on-device engine has stopped; restart Atlan.", "本机模型引擎已停止，请重启 Atlan。"],
  [
    "This model needs about {needed:.1} GB, but this device leaves Atlan only {room:.1} GB; choose a smaller model, or lower local.context_tokens.",
    "此模型约需 {needed} GB 内存，而本机只能给 Atlan {room} GB。请换用更小的模型，或在“设置 → 高级”中调低上下文词元数。",
    "This model needs about {needed} GB, but this device leaves Atlan only {room} GB; choose a smaller model, or lower its context in Settings → Advanced.",
  ],
  [
    "The provider is disconnected, but the key for {name} is still there; remove it from the key store or the environment.",
    "已断开该服务，但 {name} 的密钥仍在，请到系统的密钥库中移除；若它来自环境变量，请在那里移除。",
  ],
  [
    "{} asked for more than the limit of {MAX_CALLS} calls at once, so none was run; ask for less, or choose another model.",
    "{0} 一次请求的操作超过 {MAX_CALLS} 项的上限，因此均未执行。请减少要做的事，或换一个模型。",
  ],
  [
    "{name} did not finish its answer within {seconds} seconds; raise remote.answer_timeout, then resume.",
    "{name} 未在 {seconds} 秒内完成回复。请在“设置 → 高级”中调高“完整回复的时限”，然后继续。",
    "{name} did not finish its answer within {seconds} seconds; allow more for a whole reply in Settings → Advanced, then resume.",
  ],
  ["This build of Atlan takes no reports.", "此版本的 Atlan 不接收举报。"],
  ["That task has no reply to report.", "该任务没有可举报的回复。"],
  ["The report could not be sent; check the network, and try again.", "举报未能发送，请检查网络后重试。"],
  ["{id} could not be removed ({error}); check the models folder.", "无法移除 {id}（{error}），请检查模型文件夹。"],
  [
    "The hub refused the download (status {0}); name a mirror in models.mirror or HF_ENDPOINT, or pull another model.",
    "模型站点拒绝了下载（状态码 {0}）。请填写镜像地址、换一个模型，或导入 GGUF 文件。",
    "The hub refused the download (status {0}); name a mirror, pick another model, or import a GGUF file.",
  ],
  [
    "The hub refused the download of {DEFAULT} (status {status}); pull {FALLBACK} instead, or name a mirror in models.mirror or HF_ENDPOINT.",
    "模型站点拒绝了 {DEFAULT} 的下载（状态码 {status}）。请填写镜像地址、改为下载 {FALLBACK}，或导入 GGUF 文件。",
    "The hub refused the download of {DEFAULT} (status {status}); name a mirror, download {FALLBACK} instead, or import a GGUF file.",
  ],
  [
    "The download broke off ({0}); pull again to go on from there, or name a mirror in models.mirror or HF_ENDPOINT.",
    "下载中断（{0:cause}）。请检查网络或填写镜像地址后再次下载，会从中断处继续。",
    "The download broke off ({0}); check the network or name a mirror, and download again to go on from there.",
  ],
  [
    "{0} did not match its checksum and was discarded; pull again.",
    "{0} 未通过校验，已被丢弃，请重新下载。",
    "{0} did not match its checksum and was discarded; download it again.",
  ],
  [
    "The hub gave no checksum for {0}, so it cannot be trusted; name another mirror in models.mirror or HF_ENDPOINT.",
    "模型站点没有提供 {0} 的校验值，无法确认文件可信。请换一个镜像地址，或导入 GGUF 文件。",
    "The hub gave no checksum for {0}, so it cannot be trusted; name another mirror, or import a GGUF file.",
  ],
  [
    "This needs {:.1} GB but only {:.1} GB are free; free some space, or pull a smaller model.",
    "需要 {0} GB 空间，但只剩 {1} GB。请清理空间，或下载更小的模型。",
    "This needs {0} GB but only {1} GB are free; free some space, or download a smaller model.",
  ],
  ["Another Atlan is fetching this model; wait for it to finish.", "另一个 Atlan 正在下载此模型，请等它完成。"],
  [
    "The model could not be written ({0}); check the models folder and its free space, then pull again.",
    "无法写入模型（{0}），请检查模型文件夹和剩余空间，然后重新下载。",
    "The model could not be written ({0}); check the free space, then download it again.",
  ],
  [
    "The model could not be converted ({0}); remove it and pull again.",
    "模型转换失败（{0:cause}），请移除后重新下载。",
    "The model could not be converted ({0}); remove it and download it again.",
  ],
  [
    "The key holds characters that no key can; paste it again, then resume.",
    "密钥中含有无效字符，请重新粘贴，然后继续。",
  ],
  [
    "{} cannot be reached; check the network and that the server is running, then resume.",
    "无法连接 {0}。请检查网络并确认服务器正在运行，然后继续。",
  ],
  ["The account at {host} has no credit left; top it up, then resume.", "{host} 的账户余额不足，请充值后继续。"],
  [
    "{host} refused the key; set the right one in ATLAN_API_KEY or with `atlan key set`, then resume.",
    "{host} 拒绝了密钥。请在“设置 → 模型”中为远程模型填写正确的密钥，然后继续。",
    "{host} refused the key; enter the right one for the remote model in Settings → Models, then resume.",
  ],
  [
    "{host} refused the key, which works only in the region where it was made; check the key, or set remote.base_url to {}, then resume.",
    "{host} 拒绝了密钥：密钥只能在创建它的地域使用。请核对密钥，或在“设置 → 模型”中改选该服务商的另一个地域（{0}），然后继续。",
    "{host} refused the key, which works only in the region where it was made; check the key, or choose the provider's other region ({0}) in Settings → Models, then resume.",
  ],
  [
    '{host} has no model "{model}" at that URL; check both, then resume.',
    "{host} 在该地址下没有模型“{model}”。请核对地址和模型名称，然后继续。",
  ],
  [
    "{host} is busy or failing (status {status}: {said}); wait a moment, then resume.",
    "{host} 繁忙或出现故障（状态码 {status}：{said:cause}），请稍后继续。",
  ],
  [
    "{host} refused the request (status {status}: {said}); check the model's settings, then resume.",
    "{host} 拒绝了请求（状态码 {status}：{said:cause}）。请检查模型设置，然后继续。",
  ],
  [
    "{} lists no models at that URL; check it, or type the model's name.",
    "{0} 在该地址下没有列出模型，请核对地址，或直接输入模型名称。",
  ],
  [
    "{} sent nothing for {} seconds; check that it is running, then resume.",
    "{0} 已有 {1} 秒没有响应。请确认它正在运行，然后继续。",
  ],
  [
    "{} sent more than the limit of 32 MB; check the server's URL, then resume.",
    "{0} 发送的内容超过 32 MB 的上限。请检查服务器地址，然后继续。",
  ],
  [
    "The answer from {} broke off or is not a chat completion; check the server's URL, then resume.",
    "{0} 的回答中断或格式不对。请检查服务器地址，然后继续。",
  ],
  [
    '"{base}" is not a server\'s URL; give one like http://localhost:11434/v1.',
    "“{base}”不是有效的服务器地址，请参照 http://localhost:11434/v1 填写。",
  ],
  ["That provider is unknown; choose one of the presets.", "无法识别该服务商，请从列表中选择。"],
  ["No model is named; pick one from the list, or type its name.", "还没有指定模型，请从列表中选择，或输入名称。"],
  [
    "This task holds private data ({kinds}) that may not go to {host}; add it to the setting consent.{host}, or fetch an on-device model, then resume.",
    "此任务含有隐私数据（{kinds:kinds}），未经同意不能发往 {host}。请在“设置 → 模型”中允许发送，或下载本机模型，然后继续。",
    "This task holds private data ({kinds:kinds}) that may not go to {host}; allow it or download an on-device model in Settings → Models, then resume.",
  ],
  [
    "Today's limit of {} remote tokens is used up; wait until tomorrow, or raise remote.daily_tokens.",
    "今天的 {0} 个远程词元已用完。请明天再试，或在“设置 → 模型”中调高每日上限。",
    "Today's limit of {0} remote tokens is used up; wait until tomorrow, or raise it in Settings → Models.",
  ],
];
