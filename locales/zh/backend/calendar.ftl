calendar-none-writable = 手机上没有可写入的日历，请先在日历应用中添加一个。
calendar-query-action = 查看日历：{ $range }
calendar-no-match = 没有符合“{ $text }”的日程：{ $range }。
calendar-empty = 没有日程：{ $range }。
calendar-with-reminders =
    提醒：
    { $rows }
calendar-add-action = 添加日程：{ $shown }
calendar-add-result = 已添加日程：{ $shown }。
calendar-remove-action = 删除日程：{ $line }
calendar-remove-result = 已删除日程：{ $line }。
calendar-free-action = 查找空闲时间：{ $period }
calendar-free-none = 那段时间没有 { $shortest }的空闲。
calendar-free-result =
    空闲时间：
    { $rows }
calendar-free-all-day = 另有 { $whole_days } 个全天日程，未计为忙碌。

event-split-elsewhere = 其他应用从某一天起改动了这个系列，Atlan 无法编辑，请在那个应用中修改。
event-fixed-rule = 这个系列的规则限定了日子或钟点，无法这样移动；请只改其中一次，或添加新的系列。
event-gone = 该日程已不存在，请重新查看日历。
event-fixed-days = 这个系列在固定的日子重复，无法改到别的日子；请只改其中一次，或添加新的系列。
event-repeats = { $line }（重复）
event-and-following = { $line }，以及之后的每一次
event-whole-series = { $line }，以及整个系列
event-skips-february = （2月没有这一天时跳过）
event-far-earlier = 那比{ $day }的这一次早了一周以上，请直接说出新的日期。
event-too-short = 这个日程没有那么长，请直接说出新的时长。
event-repeat-fixed = 无法修改日程的重复方式；请只说出一个日期或时间，或删除整个系列后重新添加。
event-all-day = { $day } 全天
event-reminder-stays =
    { $said }
    它有一条按原时间设的提醒：{ $line }。
event-reminder-left =
    { $said }
    它还有一条提醒：{ $line }。
event-others-stay =
    { $said }
    仅限这一次，其他各次不变。
event-clashes =
    { $said }
    与以下日程冲突：{ $others }。

subscription-use-system-app = 请在系统的日历应用中订阅，Atlan 会从那里读取。
subscription-read-only = 该日程属于订阅日历，Atlan 只能读取。请到日历的来源处修改。
subscription-cause-no-calendar = 该地址没有提供日历，请复制标为 iCal 或 ICS 的地址
subscription-stale = （日历 { $name } 未能刷新，内容截至 { $at }。）
subscription-invalid-address = 这不是日历地址，请填写以 webcal:// 或 https:// 开头的地址。
subscription-exists = 已有名为“{ $name }”的日历，请先将其移除，或换一个名字。
subscription-unknown = 没有名为“{ $name }”的日历，可在“设置 → 订阅日历”中查看全部。
subscription-unreachable = 无法连接 { $host }，请检查网络和日历地址。
subscription-status = { $host } 返回了状态码 { $status }，请确认日历仍通过该地址共享。
subscription-too-large = { $host } 上的日历超过 50 MB 的上限，请共享一个小些的日历。
