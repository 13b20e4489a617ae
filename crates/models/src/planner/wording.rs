//! The closed classes of words that the planner knows, in English and Chinese.

use std::ops::Range;

use atlan_core::{phrase::Phrase, text::fold};

/// Words that start a command or a question, and so may start a step.
pub const OPENERS: &str = "add book calculate call cancel change check compute convert copy create cross delete dial divide double draft \
    email find forget give halve how jot keep launch let list look make mark message move multiply navigate note notify open pop put read \
    record remember remind remove rename reschedule ring save schedule search send set show start stick store subtract summarise summarize take \
    tell text tick wake block scrap pencil shift bump clear erase alert append bring copied display drop file get log mail paste phone ping place saved switch turn use what what's whats when where which work write";

/// Words that point at an earlier result.
pub const REFERENCES: &str = "it that this them those result results answer total outcome figure number amount value sum converted \
    percentage summary content contents whatever 结果 答案 得数 总数 数字 数值 它 这个 那个 这 那 其 摘要 算出来 得到";

/// Words that never make an argument on their own.
const CONNECTIVES: &str = "and as by down from into new next off onto or then too also after before one name names take away rid pop put stick file please great \
    just copied clipboard been make 刚 刚才 刚刚 复制的 段 帮 顺手 出来 下来 起来 翻出来 找出来 翻出 找出 重新 各 \
    把 将 到 为 成 并 和 跟 向 从 再 然后 进 入 一个 一条 一份 条 份 存 记 加 发 写 设 定 放 来 去 上面 里面 新 就 也 好 加上 添 弹 另外 顺便";

/// Words that an argument does not end with.
const DANGLING: &str = "a an the my to for at on in of from and or with about as by into onto that me please then is was has been s \
    那 这 那条 这条 那个 这个 条 刚 帮 帮我 \
    的 把 将 到 在 和 给 从 请 我 并 为 成 了 吧 吗 呢 啊 里 上 中 我的 一下 一个 都 也 就 加 记 写 设 放 存";

pub const CLIPBOARD: &str = "clipboard pasteboard copied 剪贴板 剪切板 粘贴板 复制的";

/// Asks for a result to be retold rather than shown.
pub const RETELLING: &str =
    "summarise summarize summary translate explain gist rewrite shorten 总结 概括 摘要 翻译 解释 归纳";

pub const NEGATIONS: &str =
    "not no never don't dont doesn't won't isn't aren't without except unless nothing 不 没 没有 别 无 除了 除非";

pub fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| {
        known.eq_ignore_ascii_case(word) || (word.contains('’') && known.eq_ignore_ascii_case(&word.replace('’', "'")))
    })
}

/// Where the words of a list stand in a text.
pub fn find(list: &str, text: &str) -> Vec<Range<usize>> {
    Phrase::new(text).stretches(|word| is_in(list, word))
}

pub fn has(list: &str, text: &str) -> bool {
    !find(list, text).is_empty()
}

/// Whether a text names anything, beyond framing a request or pointing back.
pub fn has_content(text: &str) -> bool {
    Phrase::new(text).only(&format!("{REFERENCES} {CONNECTIVES}")).is_none()
}

pub fn dangles(word: &str) -> bool {
    is_in(DANGLING, word)
}

pub fn first_word(text: &str) -> String {
    let folded = fold(text);
    let mut words = folded.split([' ', ',']).filter(|word| !word.is_empty());
    words.find(|word| !is_in("please also then and so just can could would you", word)).unwrap_or_default().to_owned()
}

/// A negation that is no question form, as 有没有 and 冷不冷 are, and no idiom such as "don't forget".
pub fn is_negated(text: &str) -> bool {
    find(NEGATIONS, text).into_iter().any(|at| {
        let (before, after) = (text[..at.start].chars().next_back(), fold(&text[at.end..]));
        let asks =
            before.is_some_and(|c| !c.is_ascii() && (after.starts_with(c) || &text[at.clone()] == "没有" && c == '有'));
        let ends_question = !text[at.clone()].is_ascii() && (after.is_empty() || after.starts_with('?'));
        !asks
            && !ends_question
            && !["forget", "let me forget", "忘", "要忘", "让我忘", "要让我忘"]
                .iter()
                .any(|idiom| after.starts_with(idiom))
    })
}

/// Tells Atlan not to do something: nothing but a lead-in or a day stands before the negation.
pub fn is_prohibition(text: &str) -> bool {
    const LEADS: &str = "actually no oh wait sorry but and then today tomorrow tonight 其实 算了 对了 那 就 也 先 可 \
        今天 明天 后天 今晚 明早 早上 晚上 以后 周末 暂时";
    let folded = fold(text).replace('’', "'");
    let forbids = |start: &&str| {
        folded.split_once(*start).is_some_and(|(before, after)| {
            // "I don't have any milk" only explains.
            let is_wish = !before.ends_with("i ") || ["want", "need"].iter().any(|verb| after.starts_with(verb));
            is_wish && Phrase::new(before).only(LEADS).is_some()
        })
    };
    ["don't ", "dont ", "do not ", "never ", "no need ", "别", "不要", "不用", "不需要", "不必"].iter().any(forbids)
        && is_negated(text)
}

/// A question by its words, since people leave out the mark.
pub fn is_question(text: &str) -> bool {
    is_in(
        "is are am was were do does did will have has what what's whats when where which who why how",
        &first_word(text),
    ) || has("吗 呢 什么 怎么样 怎样 如何 多少 几点 有没有 会不会 是不是 是否", text)
}

/// Asks whether something is so, as "did I set an alarm" does, and not for it to be done.
pub fn asks_if_done(text: &str) -> bool {
    let folded = fold(text);
    let sentence = folded.trim_end_matches(['?', '？', '.', '。']);
    let opens = ["did ", "is ", "are ", "was ", "were ", "has ", "have i ", "have you ", "do i have ", "am i "];
    let looks_up = ["check ", "look up ", "find out ", "see "].iter().any(|verb| {
        sentence.strip_prefix(verb).is_some_and(|rest| is_in("when what where whether", &first_word(rest)))
    });
    (looks_up
        || opens.iter().any(|start| sentence.starts_with(start))
        || ["了吗", "了么", "了没", "了没有"].iter().any(|end| sentence.ends_with(end)))
        && !sentence.contains([',', '，', '?', '？'])
        && !has("possible way able can could ok okay if 可以 能", sentence)
}

/// Some part of the text is an order, a wish or a question.
pub fn asks(text: &str) -> bool {
    has("need want please pls 帮我 给我 请 把", text)
        || text.split([',', '.', '!']).any(|part| is_in(OPENERS, &first_word(part)) || is_question(part))
}

/// Only tells how things are, as "the recipe says 200 degrees" does.
pub fn only_states(text: &str) -> bool {
    let has_subject = is_in("the this that it", &first_word(text));
    (has_subject
        || has("i we she he they my our is are was were s says said got has have been 我 他 她 要 有 了 是", text))
        && !asks(text)
}
