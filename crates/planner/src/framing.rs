//! The words around what a request has to say. The parser finds its meaning; these only check what it left unmarked.

use std::ops::Range;

use atlan_core::text::{contains_words, is_cjk, words};
use atlan_parser::Step;

use super::runner::Runner;

/// In each list, `_` stands for a space.
pub type Words = &'static str;

/// They ask for something to be kept.
pub const COMMANDS: Words = "remind reminds reminder reminders reminded reminding nudge ping prompt notify alert alarm \
    alarms wake timer add adding put set create schedule pencil stick pop chuck block save note notes memo jot write \
    log list lists todo to-do calendar cal diary agenda planner 提醒 记一 记下 记到 记着 记个 记住 记上 记录 记进 记在 存一下 存下 保存 加上 加个 \
    加到 加一 加入 加进 添加 新建 创建 日历 日程 行程 闹钟 闹铃 清单 备忘 笔记 待办 安排 叫我 喊我 叫醒 通知我 设置 设个 设一 定个 排上";
/// They begin a reason or a condition, which is no part of what is kept.
pub const ASIDES: Words = "because cause cos since so as otherwise or_else if unless in_case i i'm we we're \
    因为 免得 省得 以免 不然 否则 怕 如果 要是 除非 我 咱";
pub const CORRECTIONS: Words = "no nope not sorry oops wait actually rather i_mean i_meant scratch_that make_that \
    make_it instead 不对 不是 错了 应该是 改成 还是 算了 说错 看错 记错 typo correction";
/// They begin another request.
pub const JOINERS: Words = "and also plus then oh 还有 另外 再 顺便 然后 以及 和 还要";
/// They ask for one more of the kind.
pub const ANOTHER: Words = "another again too also as_well 也 再加 再来 再定 再设 再排";

const ENGLISH: &str = "a about advance after again ahead all alright already also am an and another any appointment appt are \
    around as aside at atlan be been before beforehand book booked but buy by called can cheers coming could d day do don down due earlier early else \
    enter entry er event fit for forget from get give go goes going gonna good got gotta great had happening has have having \
    hello help here hey hi i in into is it its just keep kindly know let like ll m make mark mate may me mind more much must \
    my myself named need needs new now of off oh ok okay on one onto or our out over plan planned planning please pls \
    plz quick re really recurring remember repeat repeating reserve right s same say scheduled set shall should slot so \
    some something squeeze start starting starts sure t take task tell than thank thanks that the them then there these thing \
    this those time titled to too u uh um up us ve very want wanna was we well when will with would yeah yes you";
const CHINESE: &str = "我你您咱俺们的地得了着过吧呢吗啊呀哦哈嘛啦嗯呃哎喂是有在要想请帮给把将和跟就都也还又再才个一下上里到去来这那点儿\
    别忘记得必须需该可以能会谢麻烦劳驾好对时候间开始准定排约参加做为叫弄搞事件条项提前买辛苦拜托自己";

pub fn has(text: &str, list: Words) -> bool {
    list.split_whitespace().any(|word| contains_words(text, &word.replace('_', " ")))
}

pub fn starts_with(text: &str, list: Words) -> bool {
    let own = words(text);
    list.split_whitespace().any(|word| own.starts_with(&words(word)))
}

pub fn is_frame(word: &str) -> bool {
    if word.contains(is_cjk) {
        CHINESE.contains(word)
    } else {
        ENGLISH.split(' ').any(|own| own.eq_ignore_ascii_case(word))
    }
}

/// Whether the text says something of its own. One Chinese character seldom does.
pub fn has_content(text: &str) -> bool {
    let weight = |word: &String| if word.contains(is_cjk) { 1 } else { 2 };
    words(text).iter().filter(|word| !is_frame(word)).map(weight).sum::<usize>() > 1
}

/// Whether the text says something besides asking for a thing to be kept.
pub fn says_more(text: &str) -> bool {
    let is_command =
        |word: &String| COMMANDS.split(' ').any(|own| own == word || (!own.is_ascii() && own.contains(word)));
    words(text).iter().any(|word| !is_command(word) && !is_frame(word))
}

impl Runner<'_> {
    /// A stretch of the step, with a `|` for each character that a mark has.
    pub fn unmarked_words(&self, step: &Step, within: &Range<usize>) -> String {
        let is_marked = |at: usize| step.reading.marks.iter().any(|mark| mark.at.contains(&(within.start + at)));
        let words = self.program.text.get(within.clone()).unwrap_or_default().char_indices();
        words.map(|(at, c)| if is_marked(at) { '|' } else { c }).collect()
    }
}
