calendar-none-writable = No calendar on this phone can be written to; add one in the calendar app.
calendar-query-action = Read the calendar: { $range }
calendar-no-match = No event matches "{ $text }": { $range }.
calendar-empty = The calendar is free: { $range }.
calendar-with-reminders =
    Reminders:
    { $rows }
calendar-add-action = Add to the calendar: { $shown }
calendar-add-result = Added to the calendar: { $shown }.
calendar-remove-action = Remove from the calendar: { $line }
calendar-remove-result = Removed from the calendar: { $line }.
calendar-free-action = Find free time: { $period }
calendar-free-none = There is no free time of { $shortest } then.
calendar-free-result =
    Free:
    { $rows }
calendar-free-all-day = All-day events, which do not count as busy: { $whole_days }.

event-split-elsewhere = Another app has changed this series from one date on, which Atlan cannot edit; change it there.
event-fixed-rule = The series' rule fixes its days or hours, so it cannot move like that; change one occurrence, or add a new series.
event-gone = The event is no longer there; look at the calendar again.
event-fixed-days = The series repeats on fixed days, so it cannot move to another; change one occurrence, or add a new series.
event-repeats = { $line } (repeats)
event-and-following = { $line }, and every later one
event-whole-series = { $line }, and its whole series
event-skips-february = { " " }(a February without that day is skipped)
event-far-earlier = That is weeks before the occurrence of { $day }; name its new date.
event-too-short = The event is not that long; name its new length.
event-repeat-fixed = How an event repeats cannot be changed; name one day or time, or remove the series and add a new one.
event-all-day = { $day }, all day
event-reminder-stays =
    { $said }
    It has a reminder for the old time: { $line }.
event-reminder-left =
    { $said }
    It still has a reminder: { $line }.
event-others-stay =
    { $said }
    The rest of its series stays as it is.
event-clashes =
    { $said }
    It clashes with { $others }.

subscription-use-system-app = Subscribe in the system's calendar app; Atlan reads that.
subscription-read-only = That event is in a subscribed calendar, which Atlan only reads; change it where the calendar is kept.
subscription-cause-no-calendar = its address gives no calendar; copy the one that is offered as iCal or ICS
subscription-stale = (The calendar { $name } could not be refreshed, and is as of { $at }.)
subscription-invalid-address = That is not a calendar's address; give one that starts with webcal:// or https://.
subscription-exists = There is a calendar named "{ $name }" already; remove it first, or choose another name.
subscription-unknown = There is no calendar named "{ $name }"; `atlan calendar list` shows them all.
    .app = There is no calendar named "{ $name }"; Settings → Subscribed calendars shows them all.
subscription-unreachable = { $host } cannot be reached; check the connection and the calendar's address.
subscription-status = { $host } answered with status { $status }; check that the calendar is still shared at that address.
subscription-too-large = The calendar at { $host } is larger than the limit of 50 MB; share a smaller one.
