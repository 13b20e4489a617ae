time-anchor-missing = No coming event or reminder matches "{ $item }"; name the time itself, such as "tomorrow at 3 pm".
time-not-understood = "{ $when }" is not a time that I understand; try one like "tomorrow at 3 pm".
time-too-far = That is too far in the future.
time-in-the-past = { $at } is in the past; name a later time.
time-day-and-clock = { $day } at { $clock }

duration-not-understood = "{ $duration }" is not a length of time that I understand; try one like "10 minutes".
duration-part =
    { $unit ->
        [year] { $count }y
        [month] { $count }mo
        [week] { $count }w
        [day] { $count }d
        [hour] { $count }h
        [minute] { $count }m
       *[second] { $count }s
    }
    .app =
        { $unit ->
            [year] { $count } yr
            [month] { $count } mo
            [week] { $count } wk
            [day] { $count } d
            [hour] { $count } h
            [minute] { $count } min
           *[second] { $count } s
        }
duration-parts = { $larger } { $smaller }

repeat-not-understood = "{ $words }" is not a repetition that I understand; try one like "every weekday".
repeat-until = { $again } until { $last }
repeat-every =
    { $count ->
        [1]
            { $period ->
                [minute] every minute
                [hour] every hour
                [day] every day
                [week] every week
                [month] every month
               *[year] every year
            }
       *[other]
            { $period ->
                [minute] every { $count } minutes
                [hour] every { $count } hours
                [day] every { $count } days
                [week] every { $count } weeks
                [month] every { $count } months
               *[year] every { $count } years
            }
    }
repeat-weekday =
    { $weekday ->
        [1] Mon
        [2] Tue
        [3] Wed
        [4] Thu
        [5] Fri
        [6] Sat
       *[7] Sun
    }
repeat-weekdays = { $earlier }, { $later }
repeat-on =
    { $count ->
       *[other] { $every } on { $days }
    }
repeat-working-days = every week on Mon, Tue, Wed, Thu, Fri
    .app = every weekday
# $nth is -1 for the last.
repeat-on-nth =
    { $nth ->
        [1] { $every } on the first { $days }
        [2] { $every } on the second { $days }
        [3] { $every } on the third { $days }
        [4] { $every } on the fourth { $days }
       *[-1] { $every } on the last { $days }
    }

date-time-action = Look up the date and time
date-time-zone-unknown = The time zone of "{ $place }" is not known; name a large city near it.
date-day = { $weekday } { $day } { $month }
date-day-and-year = { $weekday } { $day } { $month } { $year }
# From 1 for Monday.
date-weekday =
    { $weekday ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
date-month =
    { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
date-time-result = { $day }, { $clock }
date-time-days-away = { $said }, in { $days } days
date-range = { $first } – { $last }
date-time-at-place = { $place }: { $value }
