terminal-needs-approval = 此操作需要批准，请在终端中运行或使用 --approve：{ $action }
terminal-reason = 理由：{ $reason }
terminal-allow = 是否允许？

gate-allowed = 已允许 { SKILL($skill) }。
gate-asks-until-always = 在你选择“始终允许”之前，{ SKILL($skill) } 都会先询问。
gate-asks-every-time = 此操作每次都会询问。
gate-outside-text = 对话中含有可能由他人写的内容，如日程或网页，它可能影响了此操作，请仔细核对。
gate-earlier-attempt = 之前的尝试被中断，可能已经完成了此操作。
gate-no-capability = 未执行：此版本的权限文件没有授予 { SKILL($skill) } 所需的权限。
gate-never = 未执行：{ SKILL($skill) } 所需的权限已设为“从不”，可在权限设置中更改。
gate-unsupported = 未执行：此设备不支持 { SKILL($skill) }。
gate-system-denied = 未执行：系统未授予 Atlan 使用 { SKILL($skill) } 的权限，可在系统设置中开启。
gate-system-prompt = 系统将询问是否授予 { SKILL($skill) } 所需的权限。
gate-system-revoked = 未执行：Atlan 使用 { SKILL($skill) } 的权限已被收回，可在系统设置中重新开启。
gate-system-blocked = 未执行：{ SKILL($skill) } 的权限已被拒绝，系统不会再次询问，只能在系统设置中开启。
gate-system-silent = 未执行：系统未答复是否允许 { SKILL($skill) }，请重试或重启 Atlan。
gate-out-of-scope = 未执行：{ SKILL($skill) } 不在此技能包或子任务可用的技能之内，请单独提出。
gate-declined = 未执行：{ SKILL($skill) } 未获批准。
gate-capability-unreadable = 无法读取权限文件（{ $error }），请更正后重新构建。

run-nothing-changed = （没有创建或更改任何内容。）
run-unfinished = 这件事我没能做完。
run-done-heading = 已完成：
run-step-line = - { SKILL($skill) }: { $text }
run-not-done-heading = 未完成：
run-go-on = 要继续吗？
run-outcome-unknown = 此操作（{ SKILL($skill) }）被中断，可能已完成，也可能没有。请先确认再重试。
run-step-given-up = Atlan 在此操作（{ SKILL($skill) }）期间两次被关闭，因此不再重试；请换个输入。
run-stopped = 已停止。
run-skill-not-offered = 没有名为“{ $skill }”的技能，请使用现有的技能。
run-in-doubt = 无法确定操作是否已完成，请先确认再重试。
run-held-elsewhere = 另一个 Atlan 正在处理此任务，请等它完成，或在那边停止。
run-atlan-closing = Atlan 正在关闭，请重新打开后再试。
run-paused-in-background = 已在后台暂停，打开 Atlan 即可继续。
run-thinking = 正在思考
run-using-skill = 正在使用 { SKILL($skill) }
run-needs-approval = Atlan 需要你的批准
run-has-question = Atlan 有个问题
run-item-changed = 未执行：该条目已被更改，请重新查看。
run-skill-timed-out = { SKILL($skill) } 未在 { $seconds } 秒内完成，请稍后重试。
run-skill-broke-down = 技能处理这项输入时出错，请换个输入再试。
run-gone = 该任务已不存在，请重新发起。
run-no-such-command = 没有名为 { $name } 的命令，请用同一版本构建界面和 Atlan。
run-not-waiting = 这一步已不需要你处理，请重新查看对话。

ask-time = 什么时间？
ask-duration = 多长时间？
ask-place = 哪个地方？
ask-link = 链接是什么？
ask-file = 哪个附件？
ask-expression = 要计算什么？
ask-recipient = 联系谁？
ask-target = 换算成什么？
ask-source = 从什么换算？
ask-query = 要查找什么？
ask-items = 要添加什么？
ask-name = 名称是什么？
ask-which = 哪一个？
ask-text = 内容是什么？
ask-argument = “{ ARGUMENT($argument) }”是什么？

need-calendar = 访问日历，以便查看和修改日程
need-contacts = 访问通讯录，以便查找你提到的人
need-location = 获取位置，以便知道你在哪里
need-notifications = 发送通知，以便在关闭后仍能提醒你
need-other = 一项权限才能继续
need-permission = Atlan 需要{ $need }。接下来系统会询问你。

step-after-failure = 上一步没有成功，因此未执行：{ $words }
step-condition-unmet = 条件不满足，因此未执行：{ $words }
step-condition-unknown = 我无法核实这个条件，因此未执行：{ $words }
step-not-understood = 我不确定这句话的意思，因此未执行，请换个说法：{ $step }
step-choices = 我不太确定，因此未执行。你是想：{ $lines }
step-guess-declined = 这一项没有执行。请告诉我要改哪里，或换个说法。
step-sum-in-doubt = 我可能没有读对题意，请核对算式；也可以直接输入算式。
step-item-unknown = 我不知道你指的是哪一项，未做任何更改，请说出它的名称。
step-no-item-fits =
    没有符合的条目，未做任何更改。
    { $rows }
step-several-fit =
    有多项符合，未做任何更改。请说明是哪一项：
    { $rows }
step-called-off = 好的，没有做任何更改。
step-called-off-late = 没有再做更改。刚才添加的内容还在，说“撤销”可以撤回。
step-no-skill = 我没有能做这件事的技能，因此未执行：{ $step }
step-asked = 你要求：{ $words }
step-in-doubt = 这一步可能没有执行：{ $step }
step-source-failed =
    { $why }
    因此未执行：{ $step }

reply-figures-unchecked =
    { $text }

    （这些数字由模型给出，未经查询或计算。）
reply-cut-off = （回复因模型的限制被截断。说“继续”可以接着写。）
reply-withheld = 此内容未通过审核，已被隐藏。
reply-check-failed = { $host } 的内容审核没有给出结果，回复暂不显示。请检查该服务及其密钥，然后继续。

request-too-many-attachments = 每次最多添加 { $limit } 个附件，其余的请另行发送。
request-attachment-too-large = { $name } 超过 20 MB 的上限，请换一个小些的文件。
request-empty = 请求是空的。请说说你想做什么，例如“240 的 18% 是多少？”
request-too-long = 请求超过 10 万个字符，请把文字作为文件附上。

arguments-do-not-fit = 参数不符合要求（{ $error }），请更正后重试。
arguments-too-long = 参数超过 { $limit } KB，请减少文字。
arguments-too-deep = 参数嵌套超过 { $limit } 层，请简化结构。
arguments-not-an-object = 参数不是 JSON 对象，请改用有效的 JSON 重试。
arguments-wrong-type = 参数“{ ARGUMENT($argument) }”必须是 { $expected }，请更正后重试。
arguments-missing = “{ ARGUMENT($argument) }”缺失或不够明确，请补充后重试。

undo-done = 已撤销：{ $action }
undo-note = （用户后来撤销了这项操作：{ $action }）
undo-partly-done = 已撤销：{ $taken_back }。以下各项后来有过改动，保持原样：{ $left }。
undo-timed-out = 撤销超时，请先查看该项再重试。
undo-refused = { $refusal }再次撤销将撤回它之前的那项操作。
undo-nothing = 没有可撤销的操作。
undo-action = 撤销：{ $action }

change-item-changed = “{ $name }”后来有过改动，因此保持原样。
change-item-gone = 该项已不存在，请重新查看列表。
change-action = 把 { $from } 改为 { $to }
change-result = 已改为 { $line }。

listing-more = ……还有 { $more } 条
listing-faults = 有 { $count } 个文件未能完整读取：
listing-fault-count = 有 { $count } 个文件未能完整读取，可用 { SKILL($skill) } 查看。
listing-several-match =
    有多项符合“{ $name }”，未做任何更改。请说明是哪一项：
    { $list }
listing-no-match = 没有找到“{ $name }”，未做任何更改。
listing-that-item = 该条目

page-beyond-last = 没有第 { $page } 页，最后一页是第 { $count } 页。
page-last = [第 { $page } 页，共 { $count } 页。]
page-cut = [此处截断：第 { $page } 页，共 { $count } 页。{ $way }]

find-skills-action = 查找技能：{ $shown }
find-skills-result = 已提供最合适的工具。其他可按名称查找的技能：{ $others }。

read-result-action = 读取结果的第 { $page } 页
read-result-missing = 此对话中没有这样的长结果，请直接调用该工具。

delegate-action = 交给子任务（可用 { $skills }）：{ $task }

conversation-unknown = 没有名为“{ $conversation }”的对话。

publisher-takes-no-reports = 此版本的 Atlan 不接收举报。
publisher-no-reply = 该任务没有可举报的回复。
publisher-unreachable = 举报未能发送，请检查网络后重试。
