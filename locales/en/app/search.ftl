search-everything = Search everything
search-help = Find lists, memos, reminders, events and conversations, by a word or by what they are about.
search-under-way = Searching…
search-without-events = Events were not searched. They are once Atlan may always read the calendar.
search-items = Saved in Atlan
search-related = Related
search-done = Done
search-list =
    { $count ->
        [one] List · { $count } item
       *[other] List · { $count } items
    }
search-count =
    { $count ->
        [one] { $count } result
       *[other] { $count } results
    }
