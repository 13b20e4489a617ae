//! What a short conversation leaves in the store, with no language model. It is Wednesday 13 January, 08:00.

use crate::prelude::*;

/// Each item as one line: its text, and then its time or its list.
async fn stored(world: &World) -> Vec<String> {
    let mut lines = Vec::new();
    for (skill, args, rows) in [
        ("reminder_list", json!({}), "reminders"),
        ("calendar_query", json!({ "when": "the next 30 days" }), "events"),
        ("todo_list", json!({}), "items"),
        ("memo_search", json!({}), "memos"),
        ("memory_search", json!({ "query": "?" }), "others"),
    ] {
        let data = ok(world, skill, args).await.data;
        for row in data[rows].as_array().into_iter().flatten() {
            let field = |names: &[&str]| names.iter().find_map(|name| row[name].as_str());
            let time = field(&["at", "start"]).map(|time| &time[5..16]);
            let parts = [field(&["text", "title"]), time.or(field(&["list"])).filter(|part| !part.is_empty())];
            lines.push(parts.into_iter().flatten().collect::<Vec<_>>().join(" @ "));
        }
    }
    lines.sort();
    lines
}

/// The turns of a conversation are parted by `|`, and so are the sorted lines that it has to leave.
async fn check(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (turns, expected) in cases {
        let world = world_on_planner().await;
        for turn in turns.split(" | ") {
            world.settle(world.ask(turn).await.unwrap(), Choice::Once).await.unwrap();
        }
        let left = stored(&world).await.join(" | ");
        wrong.extend((left != *expected).then(|| format!("{turns}\n  left {left}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[tokio::test]
async fn names_amounts_and_details_are_kept() {
    check(&[
        ("remember my locker code is 4412 | sorry, the last digit is 3", "my locker code is 4412"),
        ("remind me to pay the roofer tonight, it's £210", "pay the roofer, it's £210 @ 01-13T20:00"),
        ("remind me to text Bea at 3 about the keys", "text Bea about the keys @ 01-13T15:00"),
        ("Nora has the dentist Friday at 4", "Nora has the dentist @ 01-15T16:00"),
        ("add renew the permit to my to-do list, due April 2", "renew the permit, due April 2"),
        ("add 2 lbs ground lamb and mint to groceries", "2 lbs ground lamb @ shopping | mint @ shopping"),
        ("start a packing list with boots and a map", "boots @ packing | map @ packing"),
        ("今晚八点提醒我妈量血压", "提醒我妈量血压 @ 01-13T20:00"),
        ("记住我妈的药是二甲双胍，每天两片", "我妈的药是二甲双胍，每天两片"),
        ("我家狗叫豆豆，吃的是低脂粮", "我家狗叫豆豆，吃的是低脂粮"),
        ("remember the wifi password is Tulip4417!", "the wifi password is Tulip4417!"),
        ("make a packing list for the Lisbon trip", ""),
        ("note for the cleaner: the mop is in the shed", "for the cleaner: the mop is in the shed"),
        ("明天下午五点提醒我取包裹，取件码是3-1-2207", "取包裹，取件码是3-1-2207 @ 01-14T17:00"),
        ("借的相机20号到期，提前两天提醒我还", "借的相机20号到期，还 @ 01-18T09:00"),
        ("进货单加上可乐三箱、啤酒六件", "可乐三箱 @ 进货 | 啤酒六件 @ 进货"),
    ])
    .await;
}

#[tokio::test]
async fn reasons_and_courtesies_are_not() {
    check(&[
        ("remind me to water the fern at 5, I keep forgetting", "water the fern @ 01-13T17:00"),
        ("remind me at 5 to water the fern, thanks", "water the fern @ 01-13T17:00"),
        ("add rice to the shopping list, the kids finished it", "rice @ shopping"),
        ("I have a haircut on Friday at 4", "haircut @ 01-15T16:00"),
        ("购物清单加上酱油，快用完了", "酱油 @ shopping"),
    ])
    .await;
}

#[tokio::test]
async fn a_correction_changes_only_its_part() {
    check(&[
        ("add lunch with Ines tomorrow at 12 | not Ines, Irene", "lunch with Irene @ 01-14T12:00"),
        ("add 3 limes to the shopping list | make it 5", "5 limes @ shopping"),
        ("note: shed code is 1180 | we changed the shed code, it's 2290 now", "shed code is 2290"),
        ("remember that the shed code is 1180 | we changed the shed code, it's 2290 now", "the shed code is 2290"),
        ("remember that our vet is Dr Lund | our vet is Dr Abara now", "our vet is Dr Abara now"),
        ("remember Al's hat size is 6 | what time is it | remember Al's a size 7 now", "Al's hat size is 7"),
        ("note: the deposit is £300 | sorry it's £350", "the deposit is £350"),
        ("明天上午十点提醒我给周姐回电话 | 不是周姐，是吴姐", "给吴姐回电话 @ 01-14T10:00"),
        ("购物清单加一桶油 | 改成两桶", "两桶油 @ shopping"),
    ])
    .await;
}

#[tokio::test]
async fn a_follow_up_goes_to_the_item_and_the_list_at_hand() {
    check(&[
        ("remind me to buy envelopes tomorrow at noon | and stamps", "buy envelopes, and stamps @ 01-14T12:00"),
        (
            "add massage on the 19th at 3 | and another one on the 26th, same time",
            "massage @ 01-19T15:00 | massage @ 01-26T15:00",
        ),
        ("add glue to the shopping list | no, put that on the school list", "glue @ school"),
        (
            "add leeks and dill to the shopping list | remove dill and add chives",
            "chives @ shopping | leeks @ shopping",
        ),
        ("add leeks, dill and rice to my shopping list | bought everything except the dill", "dill @ shopping"),
        (
            "add rope to the Wales camping list | what time is it | add pegs to the camping list",
            "pegs @ wales camping | rope @ wales camping",
        ),
        ("we're out of bin bags", "bin bags @ shopping"),
        (
            "add post the visa form to my todo list | remind me about it tomorrow at 8pm",
            "post the visa form | post the visa form @ 01-14T20:00",
        ),
        (
            "remember Bruno's number is 555-0171 | his address is 2 Kiln Row",
            "Bruno's address is 2 Kiln Row | Bruno's number is 555-0171",
        ),
        ("set alarm 6am | set alarm 6:20am | cancel both", ""),
        ("购物清单加上糖、茶叶、黄油 | 除了黄油都买了", "黄油 @ shopping"),
    ])
    .await;
}

#[tokio::test]
async fn of_two_times_the_one_that_is_meant_is_taken() {
    check(&[
        ("report due Monday at noon, remind me Friday evening", "report due Monday at noon @ 01-15T18:00"),
        ("our anniversary is May 20, remind me a week before", "our anniversary is May 20 @ 05-13T09:00"),
        ("add dinner with Pia Saturday at 8", "dinner with Pia @ 01-16T20:00"),
        ("remind me to ring Pia on Sunday | at 4 please", "ring Pia @ 01-17T16:00"),
        ("add audit on Friday at 10 | move that to Wednesday at 2", "audit @ 01-20T14:00"),
        ("add audit on 25 January at 9am and remind me the night before", "audit @ 01-24T20:00 | audit @ 01-25T09:00"),
        ("set an alarm for 6:15 on weekdays | skip my 6:15 alarm on Thursday", "Alarm @ 01-15T06:15"),
        (
            "add Pilates every Thursday 6pm starting next week",
            "Pilates @ 01-21T18:00 | Pilates @ 01-28T18:00 | Pilates @ 02-04T18:00 | Pilates @ 02-11T18:00",
        ),
        ("明天放假，定个九点的闹钟", "闹钟 @ 01-14T09:00"),
        ("工作日六点半叫我 | 定个上午十点的闹钟 | 工作日的闹钟改成七点", "闹钟 @ 01-13T10:00 | 闹钟 @ 01-14T07:00"),
        ("set an alarm for Friday | 7", "Alarm @ 01-15T07:00"),
        ("周四晚上八点提醒我给房东转账，不对，是周五", "给房东转账 @ 01-15T20:00"),
    ])
    .await;
}

#[tokio::test]
async fn the_users_own_words_are_not_outside_text_after_a_look_at_the_calendar() {
    let world = world_on_planner().await;
    ok(&world, "calendar_add", json!({ "title": "audit", "when": "tomorrow at 10" })).await;
    world.settle(world.ask("What's on my calendar tomorrow?").await.unwrap(), Choice::Once).await.unwrap();
    let waiting = world.ask("Add jam to my shopping list").await.unwrap();
    assert_eq!(waiting.phase(), Phase::AwaitingApproval);
    world.settle(waiting, Choice::Once).await.unwrap();
    let listed = ok(&world, "todo_list", json!({})).await;
    assert_eq!((&listed.data["measure"], listed.marks.untrusted), (&json!(1), false));
}

#[tokio::test]
async fn what_only_looks_like_a_correction_or_an_exception_is_none() {
    check(&[
        (
            "add leeks and dill to the shopping list | remove dill from the shopping list but keep the rest",
            "leeks @ shopping",
        ),
        ("购物清单加上糖、茶叶、黄油 | 糖和茶叶都删除", "黄油 @ shopping"),
        ("set an alarm for 8am tomorrow | make it 5:30", "Alarm @ 01-14T05:30"),
        ("add chicken breast to the shopping list | change chicken to tofu", "tofu @ shopping"),
        ("remember Leo is 5 | remember Leo is 18 kg now", "Leo is 18 kg now | Leo is 5"),
        (
            "remember that I work at Acme | remember that I don't work at weekends",
            "I don't work at weekends | I work at Acme",
        ),
        (
            "remember Bo's number is 555-0101 | remember her number is 555-0102",
            "Bo's number is 555-0101 | her number is 555-0102",
        ),
        (
            "note: park on level 2 | remember that my locker is number 12 | change the note to level 3",
            "my locker is number 12 | park on level 2",
        ),
    ])
    .await;
}

#[tokio::test]
async fn items_are_parted_as_the_user_parted_them() {
    check(&[
        (
            "add seed potatoes, mulch and wire to the garden list",
            "mulch @ garden | seed potatoes @ garden | wire @ garden",
        ),
        (
            "start a list called car boot with rope, a jack and gloves",
            "a jack @ car boot | gloves @ car boot | rope @ car boot",
        ),
        (
            "to do: pay the club, book the MOT, label Ella's uniform",
            "book the MOT | label Ella's uniform | pay the club",
        ),
        ("待办加一个报销12月的打车发票", "报销12月的打车发票"),
        ("购物清单加牛奶鸡蛋面包，还有酱油", "牛奶 @ shopping | 酱油 @ shopping | 面包 @ shopping | 鸡蛋 @ shopping"),
        (
            "Start a seed list with red kale, sugar snap peas and leeks",
            "leeks @ seed | red kale @ seed | sugar snap peas @ seed",
        ),
        ("待办里加上批改第七单元作文和写期末评语", "写期末评语 | 批改第七单元作文"),
        (
            "建一个回家清单：朵朵的水杯，换洗衣服，给我妈的降压药",
            "换洗衣服 @ 回家 | 朵朵的水杯 @ 回家 | 给我妈的降压药 @ 回家",
        ),
        ("add milk eggs bread to the shopping list", "bread @ shopping | eggs @ shopping | milk @ shopping"),
        ("put fuses and light bulbs (small) on the shopping list", "fuses @ shopping | light bulbs (small) @ shopping"),
        ("add The Remains of the Day to my reading list", "The Remains of the Day @ reading"),
        ("把《夏洛的网》和《窗边的小豆豆》加到书单", "《窗边的小豆豆》 @ reading | 夏洛的网 @ reading"),
    ])
    .await;
}

#[tokio::test]
async fn a_sentence_that_runs_on_is_saved_whole() {
    check(&[
        ("Remember Oliver is allergic to peanuts and sesame", "Oliver is allergic to peanuts and sesame"),
        ("Dentist on the 21st at 10:40 with Dr Patel", "Dentist with Dr Patel @ 01-21T10:40"),
        ("remind me to take zinc at 9am and 9pm for five days", "take zinc @ 01-13T09:00 | take zinc @ 01-13T21:00"),
        (
            "Note for Monday: the valve leaks, part sent Thursday, chase it up",
            "for Monday: the valve leaks, part sent Thursday, chase it up",
        ),
        (
            "I need to renew my licence by 31 March, remind me two weeks before",
            "renew my licence by 31 March @ 03-17T09:00",
        ),
        ("My books are due on the 21st, remind me the day before", "books are due on the 21st @ 01-20T09:00"),
        ("浩然每周六下午两点到四点数学补习", "浩然数学补习 @ 01-16T14:00 | 浩然数学补习 @ 01-23T14:00 | 浩然数学补习 @ 01-30T14:00 | 浩然数学补习 @ 02-06T14:00"),
        ("妈生日是农历腊月十八，每年提前三天提醒我订蛋糕", ""),
        ("记一下：门禁密码1234，明天早上七点叫一下我", "门禁密码1234 | 闹钟 @ 01-14T07:00"),
        ("我妈生日是腊月初八，每年提醒我给她打电话", "我妈生日是腊月初八"),
        ("记住工地的门禁密码是3310#", "工地的门禁密码是3310#"),
    ])
    .await;
}

#[tokio::test]
async fn a_removal_takes_no_more_and_no_less_than_was_named() {
    check(&[
        ("note: nails, glue, tape | remove glue from that note", "nails, tape"),
        ("记一下：钉子、胶水、胶带 | 把那条备忘里的胶带删掉", "钉子、胶水"),
        ("set an alarm for 6:10 tomorrow | and another one at 6:25 | delete the first one", "Alarm @ 01-14T06:25"),
        ("add hay to the shopping list | add kitchen roll | bought everything on the shopping list", ""),
    ])
    .await;
}

#[tokio::test]
async fn a_reminder_follows_its_event_and_the_event_stays_at_hand() {
    let set = "add audit on Friday at 3 | remind me an hour before";
    check(&[
        (&format!("{set} | move the audit to Monday at 10"), "audit @ 01-18T09:00 | audit @ 01-18T10:00"),
        (
            &format!("{set} | move the audit to Monday at 10 | actually make it 11"),
            "audit @ 01-18T10:00 | audit @ 01-18T11:00",
        ),
        ("add audit on 25 January at 7pm | remind me the day before", "audit @ 01-24T19:00 | audit @ 01-25T19:00"),
        (
            "add audit on Friday at 3pm | remind me Friday at 8am about the audit | move the audit to Friday at 9am",
            "audit @ 01-15T08:00 | audit @ 01-15T09:00",
        ),
        (
            &format!("{set} | move the audit to Monday at 10 | what's on Monday | undo that"),
            "audit @ 01-15T14:00 | audit @ 01-15T15:00",
        ),
        (
            &format!("{set} | add audit on Saturday at 10am | move Saturday's audit to Sunday"),
            "audit @ 01-15T14:00 | audit @ 01-15T15:00 | audit @ 01-17T10:00",
        ),
        (
            "add lunch on Friday at 1 | remind me to pack Mia's lunch tomorrow at 7am | move lunch to Monday",
            "lunch @ 01-18T13:00 | pack Mia's lunch @ 01-14T07:00",
        ),
    ])
    .await;
}

#[tokio::test]
async fn the_skill_only_tells_of_a_reminder_that_is_left_behind() {
    let world = world_on_planner().await;
    ok(&world, "calendar_add", json!({ "title": "audit", "when": "Friday at 3 pm" })).await;
    ok(&world, "reminder_set", json!({ "text": "audit", "when": "Thursday at 8 pm" })).await;
    let moved = ok(&world, "calendar_update", json!({ "title": "audit", "new_when": "Monday at 10 am" })).await;
    assert_eq!(moved.data["reminder_moves"][0]["at"], "2027-01-17T20:00:00");
    assert!(moved.marks.private.contains("reminders"));
    assert_eq!(stored(&world).await, ["audit @ 01-14T20:00", "audit @ 01-18T10:00"]);
}

#[tokio::test]
async fn a_fact_that_may_be_outdated_is_kept_and_named() {
    let world = world_on_planner().await;
    ok(&world, "memory_save", json!({ "fact": "Al takes sugar in his tea" })).await;
    let run = world.settle(world.ask("Remember that Al takes honey now").await.unwrap(), Choice::Once).await.unwrap();
    assert!(run.reply.unwrap().contains("\"Al takes sugar in his tea\" is still remembered"));
    assert_eq!(stored(&world).await, ["Al takes honey now", "Al takes sugar in his tea"]);
}

#[tokio::test]
async fn the_time_left_is_told_without_the_other_reminders() {
    let world = world_on_planner().await;
    ok(&world, "reminder_set", json!({ "text": "ring Al", "when": "at 5 pm" })).await;
    ok(&world, "timer_set", json!({ "duration": "10 minutes", "label": "rice" })).await;
    let reply = world
        .settle(world.ask("How long is left on the rice?").await.unwrap(), Choice::Once)
        .await
        .unwrap()
        .reply
        .unwrap();
    assert!(reply.contains("rice (10m left)") && !reply.contains("ring Al"), "{reply}");
}

#[tokio::test]
async fn a_sum_takes_the_operation_that_its_words_name() {
    for (request, total) in [
        ("2 and a half days at £100 a day", "= 250"),
        ("一个柜运费1850美元，6个柜一共多少", "11100"),
        ("whats 1800 watts divided by 120 volts", "= 15"),
        ("生活费2000加补助600，减去花呗843还剩多少", "1757"),
        ("补课费2400，物业费860，水电气315.6，一共多少", "3575.6"),
    ] {
        let reply = world_on_planner().await.ask(request).await.unwrap().reply.unwrap();
        assert!(reply.contains(total), "{reply}");
    }
}

#[tokio::test]
async fn clearing_a_list_never_takes_its_exception() {
    let world = world_on_planner().await;
    ok(&world, "todo_add", json!({ "items": ["romex", "staples"], "list": "supply house" })).await;
    let waiting = world.ask("clear the supply house list except the romex").await.unwrap();
    world.settle(waiting, Choice::Once).await.unwrap();
    assert!(stored(&world).await.contains(&"romex @ supply house".into()));
}

#[tokio::test]
async fn an_hour_goes_on_from_the_time_just_set() {
    check(&[
        ("set an alarm for 3pm | and another for 3:10", "Alarm @ 01-13T15:00 | Alarm @ 01-13T15:10"),
        (
            "wake me at 5:30 tomorrow and remind me to feed the cat at 6",
            "Alarm @ 01-14T05:30 | feed the cat @ 01-14T06:00",
        ),
        ("后天九点提醒我寄合同，十点提醒我订票", "寄合同 @ 01-15T09:00 | 订票 @ 01-15T10:00"),
        ("remind me tomorrow at 10 to pay | remind me at 11 to ring Al", "pay @ 01-14T10:00 | ring Al @ 01-13T11:00"),
    ])
    .await;
}

#[tokio::test]
async fn a_new_time_stays_near_the_old_one() {
    check(&[
        ("remind me on 3 April at 2pm to vote | move it to the 20th", "vote @ 04-20T14:00"),
        ("remind me to lock up at 10 tonight | make that every night", "lock up @ 01-13T22:00"),
        ("add market stall on Saturday 10 to 3", "market stall @ 01-16T10:00"),
        ("remind me on 2 April at 2pm to vote | move it to the 30th", "vote @ 03-30T14:00"),
        ("add choir every Thursday 10 to 10:45am starting 4 February", "choir @ 02-04T10:00 | choir @ 02-11T10:00"),
        ("今晚十一点提醒我关窗 | 改成十二点", "关窗 @ 01-14T00:00"),
        ("remind me every evening at 8 to stretch until the 20th", "stretch @ 01-13T20:00"),
        ("每天早上九点提醒我浇花，一直到3月1号", "浇花 @ 01-13T09:00"),
    ])
    .await;
}

#[tokio::test]
async fn a_new_day_moves_the_event_that_was_added_with_a_reminder() {
    check(&[("周五上午十点体检，提前一小时提醒我 | 不对，是周六", "体检 @ 01-16T09:00 | 体检 @ 01-16T10:00")]).await;
}

#[tokio::test]
async fn words_that_are_added_go_after_the_items_own() {
    check(&[(
        "remind me at 3pm to ring the garage | and ask about the tyres",
        "ring the garage, ask about the tyres @ 01-13T15:00",
    )])
    .await;
}
