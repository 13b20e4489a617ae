//! Finds lasting facts in what a user says about themselves, and names each one's subject.
//!
//! Two facts with the same subject contradict each other, so the newer replaces the older.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use crate::{
    items::Item,
    text::{fold, keywords, overlap},
};

pub const HOME: &str = "home";
const MAX_IN_PROMPT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fact {
    pub text: String,
    pub subject: String,
    /// What is said of the subject, such as the place of a home.
    pub value: String,
}

/// Pairs of a subject and the pattern of a statement about it. `$of` stands for the pattern's group `of`.
const STATEMENTS: [(&str, &str); 25] = [
    (
        HOME,
        r"I(?:'m| am|'ve| have)? (?:now |just |recently |currently )?(?:live in|living in|based in) (?<value>.+?)(?: now| these days)?",
    ),
    (
        HOME,
        r"I(?:'ve| have)? (?:now |just |recently )?moved to (?<value>(?:the )?(?-i:[A-Z]).*?|\w+)(?: now| last \w+)?",
    ),
    (HOME, r"(?:my home(?: town| city)? is(?: in)?|(?:the )?user lives in|lives in) (?<value>.+?)(?: now)?"),
    (HOME, r"(?:我们?家?|用户)(?:现在|目前|已经|最近|刚刚?)?(?:居?住在|搬家?到了?|搬去了?|住)(?<value>[^院了]..*?)了?"),
    (HOME, r"我家在(?<value>..+)"),
    (HOME, r"我们?搬家了[，,]?(?:现在)?(?:住在?|在)(?<value>..+)"),
    ("addre", r"(?:I|we)(?:'ve| have)? (?:now |just )?(?:live at|moved to) (?<value>\d\w* (?-i:[A-Z]).+?)(?: now)?"),
    ("work", r"我换工作了[，,]?(?:现在)?在(?<value>.+?)(?:工作|上班)?"),
    ("name", r"(?:my name is|(?:the )?user's name is) (?<value>.+)"),
    ("name", r"我的?名字[是叫](?<value>.+)"),
    ("name", r"我叫(?<value>[^了你他她].{1,2})"),
    ("work", r"I (?:now |no longer )?work (?:at|for) (?<value>\D+?)(?: now)?"),
    ("work", r"I don't work (?:at|for) (?<value>(?-i:[A-Z])\D*?) any ?more"),
    ("work", r"我(?:现在)?在(?<value>.+)(?:工作|上班)"),
    ("job", r"I (?:now )?work as (?<value>.+?)(?: now)?"),
    (
        "diet",
        r"I(?:'m| am) (?:now |not |no longer )?(?:an? )?(?<value>vegan|vegetarian|pescatarian)(?: now| any ?more)?",
    ),
    ("diet", r"我(?:现在)?不?再?(?<value>吃素|是素食主义者)了?"),
    ("allergy to $of", r"I(?:'m| am) (?:also |not |no longer )?allergic to (?<of>.+?)(?: any ?more)?"),
    ("allergy to $of", r"我对(?<of>.+?)(?:不再?)?过敏了?"),
    (
        "taste for $of",
        r"I (?:really |also |now )?(?:don't |do not |no longer )?(?:like|love|enjoy|hate|dislike|prefer|can't stand) (?<of>.+?)(?: now| any ?more)?",
    ),
    ("taste for $of", r"I (?:don't|do not|never|can't) (?:eat|drink) (?<of>.+?)(?: any ?more)?"),
    ("taste for $of", r"我(?:现在|也|很|最|更|特别|非常|不再?)*(?:喜欢|爱|讨厌|不吃|不喝)[吃喝]?(?<of>.+?)了?"),
    (
        "$of",
        r"my (?<of>(?:[\w']+ ){0,2}(?:name|birthday|anniversary|address|blood type|size)|favou?rite(?: \w+){1,2}) is (?:now )?(?<value>(?-i:[A-Z0-9]).*|on .+|\w+)",
    ),
    (
        "$of",
        r"my (?<of>(?:[\w']+ ){0,2}(?:wife|husband|partner|doctor|dentist|boss|manager)) is (?:now )?(?:called )?(?<value>(?-i:[A-Z]).*)",
    ),
    ("$of", r"我的?(?<of>.{0,5}(?:名字|生日|纪念日|地址|血型|尺码)|最喜欢的.{1,4}?)是(?<value>.+)"),
];

/// A model that saves a fact may drop its subject.
const BARE_HOME: (&str, &str) = (HOME, r"(?:居?住在|家在)(?<value>..+)");

/// Other things that have one value at a time. They are kept only on request, because they may be secrets.
const SINGLE_VALUED: (&str, &str) = (
    "$of",
    r"(?:my|(?:the )?user's|我的) ?(?<of>.*?(?:\b(?:number|code|pin|password|passcode|id|plate|spot|space|room|seat|e-?mail|age|height|weight|colou?r|date|time|day|limit|goal|budget|title|job|bank|school|company|language)|号|码|车位|邮箱|电话|年龄|身高|体重|颜色|房间|公司|学校|职业))(?: is | are |是)(?<value>.+)",
);

/// The same, of another person or of a thing, which has to be named: "her number" is another's each time.
const OF_OTHERS: [(&str, &str); 2] = [
    (
        "$of",
        r"(?:the |our |my )?(?<of>(?:[\w'-]+ ){1,4}(?:number|code|pin|password|passcode|id|plate|size|address|birthday)) is (?:now |actually )?(?<value>(?-i:\S*[A-Z0-9]\S*(?: [A-Z0-9]\S*)*))(?: now)?",
    ),
    (
        "$of",
        r"(?:我们?的?家?的?)?(?<of>[^，,]{1,8}?(?:号|码|车位|车牌|地址|生日|电话|班主任)|车位|车牌号?)(?:现在)?(?:是|改成|换成)(?<value>[^，,]+?)了?",
    ),
];
const UNNAMED: [&str; 8] = ["his ", "her ", "their ", "its ", "the ", "new ", "他", "她"];

/// Questions, suppositions, quotations and remarks on the conversation state nothing lasting.
const NOT_STATED: &str = r#"[?？"“「]|\b(if|suppose|imagine|pretend|translate|said|says|forget|you|your|it|that|this|these|those|them|what|where|who|today|tonight|tomorrow|don't (remember|save))\b|如果|假如|假设|要是|翻译|忘|别记|不要记|吗|呢|什么|哪|谁|你|这|那|今天|今晚|明天|叫[个辆份]?(外卖|车|出租|快递|代驾|救护|人|醒)"#;
const LEAD_IN: &str = r"^(?:(?:hi|hello|hey|well|oh|so|actually|also|by the way|btw|fyi|please|remember(?: that)?|note that)\b[ ,:]*|对了|其实|顺便说一下|请?记住|另外|[，：])+";

fn compile(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(pattern).case_insensitive(true).build().ok()
}

type Patterns = Vec<(&'static str, Regex)>;

fn whole_statements(statements: &[(&'static str, &str)]) -> Patterns {
    statements.iter().filter_map(|(subject, pattern)| Some((*subject, compile(&format!("^(?:{pattern})$"))?))).collect()
}

static LASTING: LazyLock<Patterns> = LazyLock::new(|| {
    // Of two readings, "my favourite colour is" has to win over "I like".
    let (attributes, others): (Vec<_>, Vec<_>) = STATEMENTS.iter().partition(|(subject, _)| *subject == "$of");
    let (tastes, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|(subject, _)| subject.starts_with("taste"));
    whole_statements(&[others, attributes, tastes].concat())
});

static ATTRIBUTE: LazyLock<Patterns> =
    LazyLock::new(|| whole_statements(&[&[BARE_HOME, SINGLE_VALUED], &OF_OTHERS[..]].concat()));

fn read(statement: &str, patterns: &Patterns) -> Option<Fact> {
    let text = statement.replace('’', "'");
    patterns.iter().find_map(|(subject, pattern)| {
        let found = pattern.captures(text.trim_end_matches(['.', '。', '!', '！']))?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let subject = subject.replace("$of", fold(part("of")).replace("favorite", "favourite").trim_end_matches('s'));
        Some(Fact { text: statement.to_owned(), subject, value: part("value").to_owned() })
    })
}

/// The subject of a fact that is saved on request.
pub fn analyse(statement: &str) -> Option<Fact> {
    let is_named = |fact: &Fact| !UNNAMED.iter().any(|word| fact.subject.starts_with(word));
    read(statement, &LASTING).or_else(|| read(statement, &ATTRIBUTE).filter(is_named))
}

pub(crate) fn may_be_secret(statement: &str) -> bool {
    read(statement, &LASTING).is_none() && read(statement, &ATTRIBUTE).is_some_and(|fact| fact.subject != HOME)
}

/// What a fact is filed under. One with no known subject is a subject of its own.
pub fn subject(statement: &str) -> String {
    analyse(statement).map_or_else(|| fold(statement), |fact| fact.subject)
}

/// The lasting facts in a request, in the user's own words.
pub fn lasting(request: &str) -> Vec<Fact> {
    static PARTS: LazyLock<Option<[Regex; 5]>> = LazyLock::new(|| {
        let sentence = compile(r"(?s).+?(?:[.!?](?:\s|$)|[。！？\n]|$)")?;
        let clause = compile(r"[,;，；]| (?:and|but|so) (?<next>I|my|what|please)\b")?;
        let frame = compile(
            r#"["“「:：]|\b(if|suppose|imagine|pretend|translate|forget|don't (remember|save))\b|如果|假如|假设|要是|翻译|忘|别记|不要记"#,
        )?;
        Some([sentence, clause, frame, compile(LEAD_IN)?, compile(NOT_STATED)?])
    });
    // Most requests say nothing of the speaker, and need not pay for compiling the patterns.
    if !request.contains('我') && !crate::text::words(request).iter().any(|word| word == "i" || word == "my") {
        return Vec::new();
    }
    let Some([sentence, clause, frame, lead_in, not_stated]) = PARTS.as_ref() else { return Vec::new() };
    if frame.is_match(&lead_in.replace(request, "")) {
        return Vec::new();
    }
    let sentences = sentence.find_iter(request).map(|found| clause.replace_all(found.as_str(), "\n$next").into_owned());
    let clauses: Vec<String> = sentences.flat_map(|text| text.lines().map(Into::into).collect::<Vec<_>>()).collect();
    let stated =
        clauses.iter().map(|text| lead_in.replace(text.trim(), "").trim_end_matches(['.', '。', '!', '！']).to_owned());
    stated
        .filter(|text| text.chars().count() <= 120 && !not_stated.is_match(text))
        .filter_map(|text| read(&text, &LASTING))
        .collect()
}

/// The facts for a prompt: those that share words with the request, then those that bear on most tasks.
pub fn relevant(facts: Vec<Item>, request: &str) -> Vec<Item> {
    let keywords = keywords(request);
    let always = |fact: &Item| [HOME, "name", "diet", "allergy"].iter().any(|subject| fact.topic.starts_with(subject));
    let scored = facts.into_iter().map(|fact| (2 * overlap(&keywords, &fact.text) + usize::from(always(&fact)), fact));
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 0).collect();
    scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    scored.into_iter().take(MAX_IN_PROMPT).map(|(_, fact)| fact).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(request: &str) -> Vec<(String, String)> {
        lasting(request).into_iter().map(|fact| (fact.subject, fact.text)).collect()
    }

    #[test]
    fn every_pattern_compiles() {
        assert_eq!((LASTING.len(), ATTRIBUTE.len()), (STATEMENTS.len(), 2 + OF_OTHERS.len()));
    }

    #[test]
    fn statements_are_found_among_other_words() {
        let pair = |subject: &str, text: &str| (subject.to_owned(), text.to_owned());
        assert_eq!(found("By the way, I live in Leeds. What's the weather?"), [pair("home", "I live in Leeds")]);
        assert_eq!(
            found("I’m allergic to peanuts and my name is Ada"),
            [pair("allergy to peanut", "I’m allergic to peanuts"), pair("name", "my name is Ada")]
        );
        assert_eq!(found("我搬到成都了，明天天气怎么样？"), [pair("home", "我搬到成都了")]);
        assert_eq!(analyse("我搬到成都了").unwrap().value, "成都");
    }

    #[test]
    fn contradictions_share_a_subject() {
        for (old, new) in [
            ("I like coffee", "I don't like coffee anymore"),
            ("我喜欢吃辣", "我不吃辣"),
            ("My PIN is 1", "my pin is 2"),
            ("Bo's birthday is May 9", "Bo's birthday is actually May 19"),
            ("the shed code is 1180", "The shed code is now 2290"),
            ("I live at 4 Kiln Row", "we've moved to 19 Quay Street"),
            ("快递柜密码是1180", "快递柜密码改成2290了"),
        ] {
            assert_eq!(analyse(old).unwrap().subject, analyse(new).unwrap().subject);
        }
        for unknown in [
            "My son is allergic to peanuts",
            "the wifi password is Otter4 at the office",
            "her phone number is 5",
            "the code is 5",
        ] {
            assert_eq!(analyse(unknown), None, "{unknown}");
        }
        assert_ne!(analyse("I like tea").unwrap().subject, analyse("I like jazz").unwrap().subject);
    }

    #[test]
    fn what_is_not_stated_is_not_kept() {
        for request in [
            "Where do I live?",
            "If I live in Rome, what time is it?",
            "Translate: I live in Rome",
            "I like that",
            "我住在哪里",
            "My battery is low",
            "My password is hunter2",
            "Text Ann \"I love pizza\"",
            "我叫了一辆车",
            "我叫外卖",
            "My wife is sick",
            "I moved to a new team",
            "Forget that I live in Rome",
        ] {
            assert_eq!(found(request), [], "{request}");
        }
    }
}
