//! Numbers written in words.

use crate::lexer::{Kind, Number, Token, lex};

const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "_ first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth";
const SCALES: [(&str, i64); 4] =
    [("hundred", 100), ("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];

fn small(token: &Token) -> Option<Number> {
    // "Second" is also a unit, so the rules that want an ordinal look for it themselves.
    let word = token.word().filter(|word| *word != "second" && *word != "_")?;
    let find = |names: &str, ordinal| {
        let index = names.split(' ').zip(0..).find(|(name, _)| *name == word)?.1;
        Some(Number { value: if index <= 20 { index } else { (index - 18) * 10 }, digits: 0, ordinal })
    };
    find(CARDINALS, false).or_else(|| find(ORDINALS, true))
}

/// A number below a hundred, and how many tokens it takes.
fn below_hundred(tokens: &[Token]) -> Option<(Number, usize)> {
    let first = small(tokens.first()?)?;
    let gap = usize::from(tokens.get(1).is_some_and(|token| token.is("-")));
    let ones = tokens.get(1 + gap).and_then(small).filter(|ones| (1..10).contains(&ones.value));
    Some(match ones {
        Some(ones) if first.value >= 20 && !first.ordinal => {
            (Number { value: first.value + ones.value, ..ones }, 2 + gap)
        }
        _ => (first, 1),
    })
}

fn english(tokens: &[Token]) -> Option<(Number, usize)> {
    let scale =
        |at: usize| SCALES.iter().find(|(name, _)| tokens.get(at).is_some_and(|token| token.is(name))).map(|s| s.1);
    if tokens.first()?.is("oh o") {
        let minutes = small(tokens.get(1)?).filter(|number| number.value < 10)?;
        return Some((Number { digits: 2, ..minutes }, 2));
    }
    let one = (tokens[0].is("a") && scale(1).is_some()).then_some((Number { value: 1, digits: 0, ordinal: false }, 1));
    let (mut group, mut used) = one.or_else(|| below_hundred(tokens))?;
    let mut total: i64 = 0;
    while let Some(factor) = scale(used).filter(|_| group.value > 0) {
        group.value = group.value.checked_mul(factor)?;
        if factor > 100 {
            total = total.checked_add(std::mem::take(&mut group.value))?;
        }
        used += 1;
        let and = usize::from(tokens.get(used).is_some_and(|token| token.is("and")));
        if let Some((more, length)) = below_hundred(&tokens[used + and..]) {
            group = Number { value: group.value.checked_add(more.value)?, ..more };
            used += and + length;
        }
    }
    Some((Number { value: total.checked_add(group.value)?, ..group }, used))
}

/// Replaces each English number with one token.
pub fn join_english(tokens: Vec<Token>) -> Vec<Token> {
    let mut joined = Vec::with_capacity(tokens.len());
    let mut rest = tokens.as_slice();
    while let Some(first) = rest.first() {
        let (kind, length) =
            english(rest).map_or((first.kind.clone(), 1), |(number, length)| (Kind::Number(number), length));
        joined.push(Token { kind, at: first.at.start..rest[length - 1].at.end, ..*first });
        rest = &rest[length..];
    }
    joined
}

pub fn chinese_digit(c: char) -> Option<i64> {
    let digits = "零一二三四五六七八九".chars().zip(0..).chain([('〇', 0), ('两', 2)]);
    digits.into_iter().find(|(digit, _)| *digit == c).map(|(_, value)| value)
}

fn chinese_scale(c: char) -> Option<i64> {
    [('十', 10), ('百', 100), ('千', 1_000), ('万', 10_000)]
        .iter()
        .find(|(scale, _)| *scale == c)
        .map(|(_, value)| *value)
}

pub fn is_chinese_numeral(c: char) -> bool {
    chinese_digit(c).is_some() || chinese_scale(c).is_some()
}

/// The number at the start, as in 二十三 or digit by digit as in 二零一七, and its length.
pub fn chinese(rest: &[char]) -> Option<(Number, usize)> {
    let run = &rest[..rest.iter().take(12).take_while(|c| is_chinese_numeral(**c)).count()];
    if chinese_scale(*run.first()?).is_some_and(|scale| scale > 10) {
        return None;
    }
    if let Some(value) = run.iter().try_fold(0, |value, c| Some(value * 10 + chinese_digit(*c)?)) {
        return Some((Number { value, digits: if run.len() > 1 { run.len() } else { 0 }, ordinal: false }, run.len()));
    }
    let (mut total, mut digit, mut last_scale) = (0_i64, None, 1);
    for c in run {
        match (chinese_digit(*c), chinese_scale(*c)) {
            (Some(0), _) => last_scale = 1,
            (Some(_), _) if digit.is_some() => return None,
            (Some(value), _) => digit = Some(value),
            (_, Some(10_000)) => {
                (total, last_scale) = ((total + digit.take().unwrap_or(0)).checked_mul(10_000)?, 10_000)
            }
            (_, scale) => (total, last_scale) = (total + digit.take().unwrap_or(1) * scale?, scale?),
        }
    }
    // A closing digit counts in the next scale down: 三百五 is 350.
    let value = total + digit.unwrap_or(0) * (last_scale / 10).max(1);
    Some((Number { value, digits: 0, ordinal: false }, run.len()))
}

/// The text with its cardinal numbers in digits.
pub fn with_digits(text: &str) -> String {
    let tokens = lex(text);
    let mut written = String::new();
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        let after = &text[token.at.end..];
        let is_idiom = after.starts_with(['下', '共', '些', '样', '起']) && &text[token.at.clone()] == "一";
        let is_point = token.is("point 点")
            && [index.wrapping_sub(1), index + 1]
                .iter()
                .all(|at| tokens.get(*at).is_some_and(|t| t.number().is_some()));
        let replacement = match token.number() {
            Some(number) if !number.ordinal && !is_idiom => {
                // The 千 of 千克 and the like belongs to the unit.
                let in_unit = text[..token.at.end].ends_with('千') && after.starts_with(['克', '米', '瓦', '卡']);
                match in_unit
                    .then(|| chinese(&text[token.at.start..token.at.end - '千'.len_utf8()].chars().collect::<Vec<_>>()))
                    .flatten()
                {
                    Some((count, _)) => format!("{}千", count.value),
                    None => format!("{:01$}", number.value, number.digits),
                }
            }
            _ if is_point => ".".to_owned(),
            _ => continue,
        };
        let between = text.get(copied..token.at.start).unwrap_or_default();
        written +=
            if is_point || (written.ends_with('.') && between.trim().is_empty()) { between.trim() } else { between };
        written += &replacement;
        copied = token.at.end;
    }
    written + &text[copied..]
}
