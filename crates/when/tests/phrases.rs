#![cfg(test)]

use atlan_when::{Lean, duration, find_times, recurrence, resolve, with_digits};
use jiff::ZonedDateTime;

/// A Wednesday.
fn now() -> ZonedDateTime {
    "2027-01-13T08:00:00[Europe/London]".parse().unwrap()
}

fn check(lean: Lean, rows: &[(&str, &str)]) {
    let show = |phrase: &str| match resolve(phrase, &now(), lean) {
        Ok(m) if m.start == m.end => m.start.strftime("%m-%d %R").to_string(),
        Ok(m) => format!("{} to {}", m.start.strftime("%m-%d %R"), m.end.strftime("%m-%d %R")),
        Err(_) => "refused".to_owned(),
    };
    let wrong: Vec<_> =
        rows.iter().map(|(phrase, want)| (phrase, want, show(phrase))).filter(|(_, want, got)| *want != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn english() {
    check(
        Lean::Future,
        &[
            ("at six", "01-13 18:00"),
            ("at 8", "01-13 20:00"),
            ("Tomorrow at 8", "01-14 08:00"),
            ("three pm tomorrow", "01-14 15:00"),
            ("quarter to five", "01-13 16:45"),
            ("tomorrow 10 till 12", "01-14 10:00 to 01-14 12:00"),
            ("Saturday 5 till 2", "01-16 17:00 to 01-17 02:00"),
            ("tomorrow 10 till 3", "01-14 10:00 to 01-14 15:00"),
            ("every 2nd Friday at 5 pm", "01-15 17:00"),
            ("every second Friday of the month at 5 pm", "02-12 17:00"),
            ("every Monday at 3 starting February 8", "02-08 15:00"),
            ("every second Friday each month at 5 pm", "02-12 17:00"),
            ("tomorrow at 20 till 7 am", "01-14 06:40"),
            ("Friday 4 to 4.30", "01-15 16:00 to 01-15 16:30"),
            ("Saturday 16th from 8am till 4.30", "01-16 08:00 to 01-16 16:30"),
            ("4.28 to 4.30", "04-28 00:00 to 05-01 00:00"),
            ("ten till twelve", "01-13 11:50"),
            ("seven oh five am", "01-14 07:05"),
            ("tonight at 1", "01-14 01:00"),
            ("midnight", "01-14 00:00"),
            ("wednesday at 7 am", "01-20 07:00"),
            ("in an hour and a half", "01-13 09:30"),
            ("the day after tomorrow at noon", "01-15 12:00"),
            ("a week from today at five", "01-20 17:00"),
            ("20 minutes before 3 pm", "01-13 14:40"),
            ("this time tomorrow", "01-14 08:00"),
            ("ＴＯＭＯＲＲＯＷ ９：３０", "01-14 09:30"),
            ("2027-01-12T19:30:00-05:00", "01-13 00:30"),
            ("2027-01-14 06:00", "01-14 06:00"),
            ("friday", "01-15 00:00 to 01-16 00:00"),
            ("next week", "01-18 00:00 to 01-25 00:00"),
            ("this weekend", "01-16 00:00 to 01-18 00:00"),
            ("tomorrow afternoon", "01-14 12:00 to 01-14 18:00"),
            ("the next 3 days", "01-13 00:00 to 01-16 00:00"),
            ("the last Friday of March", "03-26 00:00 to 03-27 00:00"),
            ("end of the month", "01-31 00:00 to 02-01 00:00"),
            ("good friday", "03-26 00:00 to 03-27 00:00"),
            ("tomorrow from 2 to 4 pm", "01-14 14:00 to 01-14 16:00"),
            ("between 9 and 11am on friday", "01-15 09:00 to 01-15 11:00"),
            ("monday to thursday", "01-18 00:00 to 01-22 00:00"),
        ],
    );
}

#[test]
fn lunar_dates_and_feasts() {
    check(
        Lean::Future,
        &[
            ("除夕", "02-05 00:00 to 02-06 00:00"),
            ("Chinese New Year", "02-06 00:00 to 02-07 00:00"),
            ("大年初二上午十点", "02-07 10:00"),
            ("腊八", "01-15 00:00 to 01-16 00:00"),
            ("腊月廿三", "01-30 00:00 to 01-31 00:00"),
            ("农历八月十五晚上七点", "09-15 19:00"),
            ("八月十五", "08-15 00:00 to 08-16 00:00"),
            ("two days before the Mid-Autumn Festival", "09-13 00:00 to 09-14 00:00"),
            ("the 5th day of the fifth lunar month", "06-09 00:00 to 06-10 00:00"),
            ("2028年除夕", "01-25 00:00 to 01-26 00:00"),
            ("农历2028年闰五月初十", "07-02 00:00 to 07-03 00:00"),
            ("清明节", "04-05 00:00 to 04-06 00:00"),
            ("冬至", "12-22 00:00 to 12-23 00:00"),
            // The solstice of that year is a minute before midnight in China.
            ("2021年冬至", "refused"),
        ],
    );
}

#[test]
fn ranges_of_days_and_the_edges_of_periods() {
    check(
        Lean::Future,
        &[
            ("January 10 to January 15", "01-10 00:00 to 01-16 00:00"),
            ("2027-01-18/2027-01-20", "01-18 00:00 to 01-21 00:00"),
            ("2027-01-18T10:00:00/2027-01-18T11:30:00", "01-18 10:00 to 01-18 11:30"),
            ("same time next week", "01-20 08:00"),
            ("下个月的这个时候", "02-13 08:00"),
            ("the month after next", "03-01 00:00 to 04-01 00:00"),
            ("Tuesday the week after next", "01-26 00:00 to 01-27 00:00"),
            ("the sixth Monday of next month", "refused"),
            ("June 3-7", "06-03 00:00 to 06-08 00:00"),
            ("20 to 22 January", "01-20 00:00 to 01-23 00:00"),
            ("the 20th to the 24th of next month", "02-20 00:00 to 02-25 00:00"),
            ("the first of the month", "02-01 00:00 to 02-02 00:00"),
            ("the start of next week", "01-18 00:00 to 01-19 00:00"),
            ("a week on Friday at 2pm", "01-22 14:00"),
            ("下个月最后一个周五", "02-26 00:00 to 02-27 00:00"),
            ("国庆节前一天", "09-30 00:00 to 10-01 00:00"),
            ("明天正午", "01-14 12:00"),
            ("今晚凌晨两点", "01-14 02:00"),
            ("下周5", "01-22 00:00 to 01-23 00:00"),
        ],
    );
    let after_midnight = now().with().hour(0).minute(30).build().unwrap();
    assert_eq!(
        resolve("tonight at 3", &after_midnight, Lean::Future).unwrap().start.strftime("%d %R").to_string(),
        "13 03:00"
    );
}

#[test]
fn chinese() {
    check(
        Lean::Future,
        &[
            ("明早七点半", "01-14 07:30"),
            ("周五十点", "01-15 10:00"),
            ("下周一三点一刻", "01-18 15:15"),
            ("差十分九点", "01-13 08:50"),
            ("今晚十二点", "01-14 00:00"),
            ("中午一点零五分", "01-13 13:05"),
            ("一个半小时后", "01-13 09:30"),
            ("二零二七年三月二十一号上午九点", "03-21 09:00"),
            ("下個禮拜天", "01-24 00:00 to 01-25 00:00"),
            ("下个月5号", "02-05 00:00 to 02-06 00:00"),
            ("月底", "01-31 00:00 to 02-01 00:00"),
            ("国庆节", "10-01 00:00 to 10-02 00:00"),
            ("未来三天", "01-13 00:00 to 01-16 00:00"),
            ("明天下午两点到四点", "01-14 14:00 to 01-14 16:00"),
        ],
    );
}

#[test]
fn everyday_speech() {
    check(
        Lean::Future,
        &[
            ("tomorrow at half eight", "01-14 08:30"),
            ("Friday week at 10 am", "01-22 10:00"),
            ("9.15 on the 20th", "01-20 09:15"),
            ("Thursday 2.30", "01-14 14:30"),
            ("at 4. 30pm", "01-13 16:30"),
            ("Saturday from 7pm", "01-16 19:00"),
            ("all day Sunday", "01-17 00:00 to 01-18 00:00"),
            ("Tuesday between 1 and 5", "01-19 13:00 to 01-19 17:00"),
            ("weekly on Fridays at 8 am", "01-15 08:00"),
            ("nightly at 9", "01-13 21:00"),
            ("后儿晌午", "01-15 11:00 to 01-15 14:00"),
            ("明天一早八点半", "01-14 08:30"),
            ("大年初一早上八点", "02-06 08:00"),
            ("周一早上七点", "01-18 07:00"),
            ("俩钟头以后", "01-13 10:00"),
            ("以后每天晚上十点", "01-13 22:00"),
            ("周五全天", "01-15 00:00 to 01-16 00:00"),
        ],
    );
}

#[test]
fn the_lean_settles_what_is_left_open() {
    check(Lean::Morning, &[("at 7", "01-14 07:00"), ("tomorrow at 6", "01-14 06:00")]);
    check(Lean::Past, &[("monday", "01-11 00:00 to 01-12 00:00"), ("last 2 hours", "01-13 06:00 to 01-13 08:00")]);
}

#[test]
fn what_is_not_wholly_understood_is_refused() {
    let phrases = [
        "",
        "at",
        "soon",
        "tomorrow after the meeting",
        "february 30",
        "25:00",
        "today tomorrow",
        "3 pm in the morning",
        "next",
        "每年中秋节",
        "every year on easter",
        "农历闰十二月初一",
        "明年腊月二十",
        "农历八月",
        "Monday 12 March 2027",
        "2029-13-10",
        "two months from today on tuesday",
        "半夜",
        "晚一点",
        "明天开完会",
        "in 99999999999 years",
        "next week at 3 pm",
        "not tomorrow",
    ];
    check(Lean::Future, &phrases.map(|phrase| (phrase, "refused")));
}

#[test]
fn lengths() {
    for (phrase, seconds) in
        [("5 minutes", 300), ("1h30m", 5400), ("PT90S", 90), ("两分半", 150), ("1.5 hours", 5400), ("三刻钟", 2700)]
    {
        assert_eq!(duration(phrase).unwrap().total(jiff::Unit::Second).unwrap(), f64::from(seconds), "{phrase}");
    }
    assert!(duration("5").is_err() && duration("0 minutes").is_err());
}

#[test]
fn a_series_keeps_its_day_and_its_hour() {
    let series = |phrase: &str, count: usize| -> Vec<String> {
        let first = resolve(phrase, &now(), Lean::Future).unwrap();
        let repeat = first.repeat.unwrap();
        std::iter::successors(Some(first.start), |at| repeat.next_after(at))
            .take(count)
            .map(|at| at.strftime("%m-%d %R").to_string())
            .collect()
    };
    assert_eq!(series("every weekday at 7:30", 3), ["01-14 07:30", "01-15 07:30", "01-18 07:30"]);
    assert_eq!(series("每周一三五晚上八点", 3), ["01-13 20:00", "01-15 20:00", "01-18 20:00"]);
    assert_eq!(series("every month on the 31st at 9am", 3), ["01-31 09:00", "02-28 09:00", "03-31 09:00"]);
    assert_eq!(series("daily at 1:30 am on march 27", 3), ["03-27 01:30", "03-28 02:30", "03-29 01:30"]);
    assert_eq!(recurrence("every other week").unwrap().to_string(), "every 2 weeks");
}

#[test]
fn times_are_found_in_sentences() {
    let found =
        |text: &'static str| -> Vec<&str> { find_times(text, &now()).into_iter().map(|range| &text[range]).collect() };
    assert_eq!(found("tomorrow remind me at 8 to buy 2 loaves"), ["tomorrow", "at 8"]);
    assert_eq!(found("下周天气怎么样"), ["下周"]);
    assert_eq!(found("提醒我明天下午三点开会"), ["明天下午三点"]);
    assert_eq!(found("每周二日语课"), ["每周二"]);
    assert_eq!(found("每周四一起打球"), ["每周四"]);
    assert_eq!(found("明天下午一起喝茶"), ["明天下午"]);
    assert_eq!(found("the alarm 2027-01-14T06:00:00"), ["2027-01-14T06:00:00"]);
    assert_eq!(found("每周一三五日早上跑步"), ["每周一三五日早上"]);
    assert_eq!(found("may I book the first table for 2 people"), [""; 0]);
    assert_eq!(found("what is 12.5 plus 3"), [""; 0]);
}

#[test]
fn numbers_become_digits() {
    assert_eq!(with_digits("two hundred and five times three point five"), "205 times 3.5");
    assert_eq!(with_digits("算一下三百五加一千零二，五千克"), "算一下350加1002，5千克");
}

#[test]
fn no_mix_of_words_panics() {
    let words: Vec<&str> =
        "9999 0 31 24 : - / . 年 月 周 半 点 每 万 every last at to ago in years half 2/29 pm 下 end of ½ ㎞ İ"
            .split(' ')
            .collect();
    let mut seed = 7_usize;
    let mut resolved = 0;
    for _ in 0..3000 {
        let mut next = || {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            seed >> 16
        };
        let phrase =
            (0..=next() % 5).map(|_| words[next() % words.len()]).collect::<Vec<_>>().join([" ", ""][next() % 2]);
        resolved += usize::from(resolve(&phrase, &now(), Lean::Future).is_ok());
        assert!(find_times(&phrase, &now()).iter().all(|range| phrase.get(range.clone()).is_some()));
        let _ = (duration(&phrase), with_digits(&phrase));
    }
    assert!(resolved > 0);
}

#[test]
fn a_number_with_a_fraction_is_read_whole_or_not_at_all() {
    for (phrase, minutes) in [
        ("1 1/2 hours", 90),
        ("1½ hours", 90),
        ("2-1/4 hrs", 135),
        ("1 and 1/2 hours", 90),
        ("an hour and a quarter", 75),
        ("one and three quarter hours", 105),
        ("three quarters of an hour", 45),
        ("a third of an hour", 20),
        ("3/4 hour", 45),
        ("a half hour", 30),
        ("1,5 hours", 90),
        (".5 hours", 30),
        ("one point five hours", 90),
        ("two point two five hours", 135),
        ("an hour and a fifth", 72),
        ("1,440 minutes", 1440),
        ("两个半小时", 150),
    ] {
        assert_eq!(
            duration(phrase).ok().map(|span| span.total(jiff::Unit::Minute).unwrap()),
            Some(minutes.into()),
            "{phrase}"
        );
        let text = format!("time {phrase} now");
        assert_eq!(atlan_when::find_durations(&text).into_iter().map(|at| &text[at]).collect::<Vec<_>>(), [phrase]);
    }
    assert_eq!(atlan_when::find_durations("for 7/16 hours or 1:2 hours"), []);
}

#[test]
fn a_series_keeps_to_its_place_in_the_month() {
    for (phrase, days) in [
        ("on the last day of every month at 9am", "01-31 02-28 03-31"),
        ("at the end of each month at 9am", "01-31 02-28 03-31"),
        ("every last day of the month at 9am", "01-31 02-28 03-31"),
        ("每月最后一天上午9点", "01-31 02-28 03-31"),
        ("每个月月底上午9点", "01-31 02-28 03-31"),
        ("at the start of every month at 9am", "02-01 03-01 04-01"),
        ("the first Monday of every month at 9am", "02-01 03-01 04-05"),
        ("every month on the second Tuesday at 9am", "02-09 03-09 04-13"),
        ("every month on the last day at 9am", "01-31 02-28 03-31"),
        ("the last day of every week at 9am", "01-17 01-24 01-31"),
        ("every last Friday of the month at 9am", "01-29 02-26 03-26"),
        ("每月第二个周二上午9点", "02-09 03-09 04-13"),
        ("every year on the second Sunday of May at 9am", "05-09 05-14 05-13"),
        ("every year on the last day of February at 9am", "02-28 02-29 02-28"),
    ] {
        let moment = resolve(phrase, &now(), Lean::Future).unwrap_or_else(|error| panic!("{error}"));
        let series = std::iter::successors(Some(moment.start), |last| moment.repeat.as_ref()?.next_after(last));
        let found: Vec<String> =
            series.take(3).inspect(|at| assert_eq!(at.hour(), 9)).map(|at| at.strftime("%m-%d").to_string()).collect();
        assert_eq!(found.join(" "), days, "{phrase}");
    }
}

#[test]
fn a_series_may_have_an_end() {
    for (phrase, days) in [
        ("every day at 9am for 3 days", "01-13 01-14 01-15"),
        ("for the next 2 days at 7am", "01-14 01-15"),
        ("Mondays at 6pm until 1 February", "01-18 01-25 02-01"),
        ("at 6 pm on Friday for two weeks", "01-15 01-22"),
        ("Tuesday and Thursday at 4pm", "01-14 01-19"),
        ("Tuesday and Thursday next week at 4pm", "01-19 01-21"),
        ("Mondays at 10am every week this month", "01-18 01-25"),
        ("连续三天每天早上七点", "01-14 01-15 01-16"),
        ("每周五晚上八点，到月底为止", "01-15 01-22 01-29"),
        ("every day at 9am until the shop opens", ""),
        ("at 9am for 2 hours", ""),
        ("every day at 9am starting next week", ""),
        ("从下周开始每天早上9点", ""),
        ("at 9am in March", ""),
    ] {
        let (first, end) = atlan_when::limited_series(phrase, &now(), Lean::Future).unzip();
        let next = |last: &ZonedDateTime| first.as_ref()?.repeat.as_ref()?.next_after(last);
        let times = std::iter::successors(first.as_ref().map(|first| first.start.clone()), next)
            .take_while(|at| Some(at) < end.as_ref());
        assert_eq!(times.map(|at| at.strftime("%m-%d").to_string()).collect::<Vec<_>>().join(" "), days, "{phrase}");
        assert!(resolve(phrase, &now(), Lean::Future).is_err(), "{phrase}");
    }
}

#[test]
fn swapped_letters_and_other_ways_to_say_how_often() {
    check(
        Lean::Future,
        &[("firday at 9am", "01-15 09:00"), ("in 5 mniutes", "01-13 08:05"), ("Mondya", "01-18 00:00 to 01-19 00:00")],
    );
    for (phrase, said) in
        [("once a week", "every week"), ("quarterly", "every 3 months"), ("alternate days", "every 2 days")]
    {
        assert_eq!(recurrence(phrase).unwrap().to_string(), said);
    }
}

#[test]
fn a_long_text_is_searched_only_at_its_start() {
    let (text, now) = ("see you tomorrow. ".repeat(5000), "2027-01-13T08:00[Asia/Shanghai]".parse().unwrap());
    assert_eq!(atlan_when::find_times(&text, &now).len(), 750);
}

#[test]
fn a_run_of_weekdays_with_one_time_is_a_series_and_a_dash_between_times_is_no_offset() {
    for (phrase, repeat, first) in [
        ("Monday to Friday at 7:20am", Some("every week on Mon, Tue, Wed, Thu, Fri"), "01-14 07:20"),
        ("9pm Tuesday through Thursday", Some("every week on Tue, Wed, Thu"), "01-13 21:00"),
        ("周六到周日早上九点", Some("every week on Sat, Sun"), "01-16 09:00"),
        ("工作日每天早上7点20", Some("every week on Mon, Tue, Wed, Thu, Fri"), "01-14 07:20"),
        ("每隔一周的周五晚上八点", Some("every 2 weeks on Fri"), "01-15 20:00"),
        ("每隔一天晚上八点", Some("every 2 days"), "01-13 20:00"),
        ("Monday 9am to Friday 5pm", None, "01-18 09:00"),
        ("from Monday to Friday at 5pm", None, "01-18 00:00"),
        ("2027-01-20 08:30-10:00", None, "01-20 08:30"),
    ] {
        let moment = resolve(phrase, &now(), Lean::Future).unwrap();
        let read = (moment.repeat.map(|repeat| repeat.to_string()), moment.start.strftime("%m-%d %H:%M").to_string());
        assert_eq!(read, (repeat.map(String::from), first.into()), "{phrase}");
    }
}

#[test]
fn a_series_may_leave_out_days_and_starts_on_its_first_coming_one() {
    let series = |phrase| resolve(phrase, &now(), Lean::Future).unwrap().repeat.unwrap().to_string();
    for phrase in [
        "every day except weekends at 9",
        "daily at 9 except Saturday and Sunday",
        "每天九点，周末除外",
        "除了周末每天九点",
    ] {
        assert_eq!(series(phrase), "every week on Mon, Tue, Wed, Thu, Fri", "{phrase}");
    }
    check(
        Lean::Future,
        &[
            ("every other Monday at 7pm", "01-18 19:00"),
            ("隔周周日上午十点", "01-17 10:00"),
            ("every other Wednesday at 7am", "01-20 07:00"),
            ("weekdays at 9 except Wednesday", "01-14 09:00"),
            ("tomorrow except Sunday", "refused"),
            ("Sundays except Sunday", "refused"),
            ("Saturday 2-4", "01-16 14:00 to 01-16 16:00"),
        ],
    );
}
