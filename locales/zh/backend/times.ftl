time-anchor-missing = 没有找到“{ $item }”这个日程或提醒，请直接说出时间，例如“明天下午3点”。
time-not-understood = 无法理解时间“{ $when }”，请换个说法，例如“明天下午3点”。
time-too-far = 这个时间太遥远了。
time-in-the-past = { $at }已经过去，请换一个之后的时间。
time-day-and-clock = { $day } { $clock }

duration-not-understood = 无法理解时长“{ $duration }”，请换个说法，例如“10分钟”。
duration-part =
    { $unit ->
        [year] { $count } 年
        [month] { $count } 个月
        [week] { $count } 周
        [day] { $count } 天
        [hour] { $count } 小时
        [minute] { $count } 分钟
       *[second] { $count } 秒
    }
duration-parts = { $larger } { $smaller }

repeat-not-understood = 无法理解重复方式“{ $words }”，请换个说法，例如“每个工作日”。
repeat-until = { $again }，到{ $last }为止
repeat-every =
    { $count ->
        [1]
            { $period ->
                [minute] 每分钟
                [hour] 每小时
                [day] 每天
                [week] 每周
                [month] 每个月
               *[year] 每年
            }
       *[other]
            { $period ->
                [minute] 每{ $count }分钟
                [hour] 每{ $count }小时
                [day] 每{ $count }天
                [week] 每{ $count }周
                [month] 每{ $count }个月
               *[year] 每{ $count }年
            }
    }
repeat-weekday =
    { $weekday ->
        [1] 一
        [2] 二
        [3] 三
        [4] 四
        [5] 五
        [6] 六
       *[7] 日
    }
repeat-weekdays = { $earlier }{ $later }
repeat-on =
    { $count ->
        [1] { $every }{ $days }
       *[other] { $every }的周{ $days }
    }
repeat-working-days = 每周一至周五
repeat-on-nth =
    { $nth ->
        [-1] { $every }最后一个周{ $days }
       *[other] { $every }第{ $nth }个周{ $days }
    }

date-time-action = 查询日期和时间
date-time-zone-unknown = 不知道“{ $place }”的时区，请改用附近的大城市。
date-day = { $month }{ $day }日{ $weekday }
date-day-and-year = { $year }年{ $month }{ $day }日{ $weekday }
date-weekday =
    { $weekday ->
        [1] 周一
        [2] 周二
        [3] 周三
        [4] 周四
        [5] 周五
        [6] 周六
       *[7] 周日
    }
date-month = { $month }月
date-time-result = { $day } { $clock }
date-time-days-away = { $said }，还有 { $days } 天
date-range = { $first }至{ $last }
date-time-at-place = { $place }：{ $value }
