//! Tells when a new fact takes the place of an old one, although their subject is none that [`facts`](super::facts) knows.

use crate::text::{
    contains_words, fold, is_cjk, keywords, overlap,
    phrase::groups,
    quantities::{self, unit},
    words,
};

const STATEMENTS: [&str; 2] = [
    r"(?:the |my |our )?(?<subject>.+?) (?:is|(?<changed>(?:has |have )?changed to)) (?<now>now |actually )?(?<value>.+?)(?<end> now)?",
    r"(?:我们?家?的?)?(?<subject>.+?)(?<now>现在)?(?:(?<changed>改成|换成|改为)|是|(?<put>[放停挂存][在到]))(?<value>.+?)了?",
];
/// "On insulin" and "at the vet's" are not where a thing is kept.
const PLACE: &str = r"(?<put>parked|kept|stored) .+|(?:in|on|under|behind|inside) (?:the|my|our) .+";
const CHANGES: [&str; 12] =
    ["now", "new", "changed", "moved", "switched", "instead", "anymore", "any more", "现在", "已经", "改", "换"];
/// They stand for another person each time.
const PRONOUNS: [&str; 9] = ["he", "she", "they", "his", "her", "their", "it", "他", "她"];

/// One subject may have a value of each sort at once.
#[derive(PartialEq)]
enum Sort {
    Name,
    /// With its unit.
    Figure(String),
    Place,
}

struct Statement {
    subject: Vec<String>,
    sort: Sort,
    is_change: bool,
}

fn statement(fact: &str) -> Option<Statement> {
    let [subject, changed, now, put, value, end] =
        groups(fact, &STATEMENTS, ["subject", "changed", "now", "put", "value", "end"])?;
    let (name, value) = (subject?, value?);
    let mut subject = words(&name);
    subject.first().filter(|first| !PRONOUNS.contains(&first.as_str()))?;
    subject.retain(|word| !["的", "s", "the", "for", "of"].contains(&word.as_str()));
    // "Al's door code" is "the door code for Al". Chinese characters mean something else in another order.
    if name.is_ascii()
        && ["'s ", " for ", " of "].iter().any(|link| name.contains(link))
        && name.matches("'s ").count() < 2
    {
        subject.sort();
    }
    let place =
        groups(&value, &[PLACE], ["put"]).filter(|_| atlan_when::find_times(&value, &Default::default()).is_empty());
    let is_put = put.is_some() || place.as_ref().is_some_and(|[put]| put.is_some());
    let sort = if is_put || (place.is_some() && fold(fact).starts_with("the ")) {
        Sort::Place
    } else if value.starts_with(char::is_lowercase) {
        return None;
    } else if value.contains(|c: char| c.is_ascii_digit()) {
        Sort::Figure(value.replace(|c: char| !c.is_alphabetic(), ""))
    } else {
        Sort::Name
    };
    // Chinese has no capitals to tell a name from a quality, so there a name has to be swapped.
    let is_now = now.or(end).is_some() && !(sort == Sort::Name && value.starts_with(is_cjk));
    Some(Statement { subject, sort, is_change: changed.is_some() || is_now })
}

/// Whether the new fact gives the old one's subject another name, figure or place.
pub fn is_restated(old: &str, new: &str) -> bool {
    let Some((was, is)) = statement(old).zip(statement(new)) else { return false };
    let without_figures = |fact: &str| fold(fact).replace(|c: char| c.is_ascii_digit(), "");
    // A car is parked in one place at a time.
    let has_moved =
        (contains_words(new, "parked") || new.contains("停在")) && without_figures(old) == without_figures(new);
    was.subject == is.subject && was.sort == is.sort && (is.is_change || has_moved)
}

/// Whether the new fact tells of a change to what the old one is about. Only the user knows if the old one still holds.
pub fn may_be_outdated(old: &str, new: &str) -> bool {
    let is_changed = CHANGES.iter().any(|word| contains_words(new, word));
    let is_named = first_keyword(new).is_some_and(|name| overlap(&[name], old) == 1);
    is_changed
        && is_named
        && overlap(&keywords(&new.replace("现在", "")), old) + usize::from(has_same_unit(old, new)) > 1
}

fn has_same_unit(old: &str, new: &str) -> bool {
    let units = |text: &str| quantities::find(text).into_iter().map(|at| unit(&text[at])).collect::<Vec<_>>();
    units(new).iter().any(|own| units(old).contains(own))
}

/// Whom or what a fact is about, as a rule.
fn first_keyword(fact: &str) -> Option<String> {
    let folded = fold(fact).replace("现在", "");
    let own = keywords(&folded).into_iter().filter(|word| !CHANGES.contains(&word.as_str()));
    own.min_by_key(|word| folded.find(word.as_str()))
}

/// The old fact with the figure of one such as "Al is a size 9 now", if it has all of that one's other words.
pub fn with_new_figure(old: &str, new: &str) -> Option<String> {
    let ([was], [is]) = (&quantities::find(old)[..], &quantities::find(new)[..]) else { return None };
    let rest = fold(&[&new[..is.start], &new[is.end..]].join(" "));
    let unchanged =
        |text: &str| ["现在", "改成", "改为"].iter().fold(text.to_owned(), |text, word| text.replace(word, ""));
    let is_now = contains_words(&rest, "now") || unchanged(&rest) != rest;
    let rest = unchanged(&rest);
    let named: Vec<String> = keywords(&rest).into_iter().filter(|word| word != "now").collect();
    // The word and the sign before a figure say what it counts.
    let lead = |before: &str| {
        let word = words(&unchanged(before)).into_iter().rfind(|word| !["is", "now", "是"].contains(&word.as_str()));
        (word, before.chars().next_back().filter(|sign| "$£€¥".contains(*sign)))
    };
    let ((old_word, old_sign), (word, sign)) = (lead(&old[..was.start]), lead(&new[..is.start]));
    // "My locker code is now" may leave out the "at work" of the old fact.
    let is_shortened = fold(&new[..is.start]).split_once(" is ").is_some_and(|(subject, _)| {
        [" at ", " for ", " in "].iter().any(|link| fold(old).starts_with(&format!("{subject}{link}")))
    });
    // A name alone does not say which of its figures is meant.
    let is_same = named.len() > 1
        && overlap(&named, old) == named.len()
        && (!rest.contains(is_cjk) || words(&rest).iter().all(|word| word == "了" || contains_words(old, word)))
        && first_keyword(old) == first_keyword(&unchanged(new))
        && (old_word == word || is_shortened)
        && old_sign == sign
        && unit(&old[was.clone()]) == unit(&new[is.clone()]);
    (is_now && is_same).then(|| [&old[..was.start], &new[is.clone()], &old[was.end..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_of_the_same_sort_is_restated() {
        for (old, new) in [
            ("our vet is Dr Lund", "the vet is Dr Abara now"),
            ("the shed code is 1180", "the shed code has changed to 2290"),
            ("the ladder is behind the shed", "the ladder is now in the loft"),
            ("my bike is parked in rack 2", "my bike is parked in rack 7"),
            ("护照放在书房", "护照现在放在保险柜里"),
            ("女儿的教练是刘老师", "女儿的教练换成陈老师了"),
        ] {
            assert!(is_restated(old, new), "{new}");
        }
    }

    #[test]
    fn what_can_hold_together_is_not() {
        for (old, new) in [
            ("my sister is Noor", "my sister is Amal"),
            ("Mia is 7", "Mia is 20 kg now"),
            ("Mia is afraid of dogs", "Mia is 8 now"),
            ("Mia is in the choir", "Mia is at Oakfield now"),
            ("the party is on Saturday", "the party is at the hall now"),
            ("the towels are in the loft", "the towels are in the bathroom"),
            ("her number is 555-0101", "her number is 555-0102 now"),
            ("the dog is on insulin", "the dog is at the kennels now"),
            ("the hose is on floor 1", "the hose is on floor 3"),
            ("my nephew is Leo", "my new nephew is Max"),
            ("女儿的老师是王芳", "女儿的老师现在是班主任"),
            ("the tyre is stored in bay 2", "the tyre is stored in bay 5"),
            ("我妈是北京人", "我妈现在是校长"),
        ] {
            assert!(!is_restated(old, new), "{new}");
        }
    }

    #[test]
    fn an_owner_may_stand_before_or_after_what_is_owned() {
        assert!(is_restated("Al's door code is 1200", "the door code for Al is now 3400"));
        assert!(!is_restated("Al's door code is 1200", "the door code for Bo is now 3400"));
    }

    #[test]
    fn only_a_change_to_the_same_thing_may_outdate_a_fact() {
        assert!(may_be_outdated("Al takes sugar in his tea", "Al takes honey now"));
        assert!(may_be_outdated("Al's coach is Ms Roy", "Al's new coach is Mr Day"));
        assert!(may_be_outdated("我儿子叫周浩然，鞋子穿42码", "浩然的鞋现在穿43码了"));
        assert!(may_be_outdated("我的工位在实验楼517", "我工位换到520了"));
        assert!(may_be_outdated("儿子周三学钢琴", "儿子现在周五学钢琴"));
        assert!(!may_be_outdated("Al takes sugar in his tea", "Al takes the bus"));
        assert!(!may_be_outdated("Al takes sugar in his tea", "Bo takes sugar now"));
    }

    #[test]
    fn a_figure_is_restated_only_with_its_subject_and_unit() {
        assert_eq!(with_new_figure("Al's hat size is 6", "Al's a size 7 now").unwrap(), "Al's hat size is 7");
        assert_eq!(with_new_figure("我女儿穿33码的鞋", "女儿现在穿34码了").unwrap(), "我女儿穿34码的鞋");
        assert_eq!(
            with_new_figure("My desk phone at work is 21", "My desk phone is now 34").unwrap(),
            "My desk phone at work is 34"
        );
        assert_eq!(with_new_figure("我每天跑3公里", "我改成每天跑5公里了").unwrap(), "我每天跑5公里");
        for (old, new) in [
            ("my wife's shoe size is 5", "my shoe size is now 9"),
            ("我老婆穿37码的鞋", "我现在穿42码的鞋"),
            ("Mia goes to school on bus 12", "Mia goes to school at 8 now"),
            ("我的车停在负二楼B区118", "我的车现在停在负一楼A区36"),
            ("the car tax is £40", "the car tax is $50 now"),
        ] {
            assert_eq!(with_new_figure(old, new), None, "{new}");
        }
        for new in ["Al is 7 now", "Bo's a size 7 now", "Al's a size 7", "Al's shoe size is 7 now"] {
            assert_eq!(with_new_figure("Al's hat size is 6", new), None, "{new}");
        }
    }
}
