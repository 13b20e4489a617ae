//! Finds the contact that "my wife" means, through a remembered fact or the relations on a card.

use atlan_core::{
    device::{Contact, Relation},
    items::facts,
    journal::marks::{MEMORY, Marks},
    text::contains_words,
};

use crate::{
    contact_names::{self, names},
    prelude::*,
};

/// The words for one relation, then the wider labels that a card may use for it.
const RELATIONS: [(&str, &str); 15] = [
    ("wife,老婆,妻子,太太,媳妇", "spouse,partner,配偶,爱人"),
    ("husband,老公,丈夫,先生", "spouse,partner,配偶,爱人"),
    ("spouse,partner,domestic partner,爱人,配偶,伴侣", "wife,husband,sweetheart"),
    ("girlfriend,女朋友,女友", "partner,sweetheart"),
    ("boyfriend,男朋友,男友", "partner,sweetheart"),
    ("mother,mum,mom,妈妈,母亲,老妈,妈", ""),
    ("father,dad,爸爸,父亲,老爸,爸", ""),
    ("son,儿子", "child"),
    ("daughter,女儿", "child"),
    ("brother,兄弟", "elder brother,younger brother"),
    ("sister,姐妹", "elder sister,younger sister"),
    ("boss,manager,老板,上司,经理", ""),
    ("doctor,医生", ""),
    ("dentist,牙医", ""),
    ("landlord,landlady,房东", ""),
];
/// Two people are this to each other, whichever card says so.
const MUTUAL: [&str; 3] = ["spouse", "partner", "配偶"];
const MAX_FACTS: usize = 1000;

/// The names that a fact gives to the user's relation of this word.
fn named_in(fact: &str, word: &str) -> Option<String> {
    let word = regex::escape(word);
    let patterns = [
        format!("(?:my |(?:the )?user's )?{word}(?:'s name is| is called| is named| is|,|:) (?<name>.+)"),
        format!("(?<name>.+?) is (?:my|the user's) {word}"),
        format!("(?:我|用户)?的?{word}(?:的?名字)?(?:叫做|名叫|叫|是)(?<name>.+)"),
        format!("(?<name>.+?)是(?:我|用户)的?{word}"),
    ];
    let [name] = groups(&fact.replace('’', "'"), &patterns.each_ref().map(String::as_str), ["name"])?;
    name
}

/// "My wife is allergic to nuts" names nobody, so the whole name has to fit a contact.
fn with_name(all: &[Contact], name: &str) -> Vec<Contact> {
    let name = name.split([',', '，']).flat_map(|clause| clause.split(" and ")).next().unwrap_or(name);
    let mut found = contact_names::named(all, name);
    found.retain(|contact| names(contact).iter().any(|known| contains_words(known, name)));
    found
}

/// Whom the cards give as the user's relation with one of these labels.
fn on_cards<'a>(relations: &'a [Relation], labels: &[&str], user: Option<&str>) -> Vec<&'a str> {
    let is_user = |name: &str| user.is_some_and(|user| contains_words(name, user));
    // Relations are mostly written on the owner's card, so a single card with any is taken as theirs.
    let is_only_card = user.is_none() && relations.iter().all(|other| other.card == relations[0].card);
    let related = |relation: &'a Relation| {
        let label = fold(&relation.label);
        labels.contains(&label.as_str()).then_some(())?;
        if relation.name.is_empty() || fold(&relation.name) == fold(&relation.card) {
            Some(relation.card.as_str())
        } else if relation.own || is_user(&relation.card) || is_only_card {
            Some(relation.name.as_str())
        } else {
            (is_user(&relation.name) && MUTUAL.contains(&label.as_str())).then_some(relation.card.as_str())
        }
    };
    relations.iter().filter_map(related).collect()
}

/// `None` where the words name no relation that is known.
type Related = Option<(Vec<Contact>, Marks)>;

pub async fn find(who: &str, all: &Outside<Vec<Contact>>, cx: &Context<'_>) -> SkillResult<Outside<Related>> {
    let may_recall = (cx.permits)("memory_search");
    let known = if may_recall { cx.items.find(Kind::Fact, Filter::All, MAX_FACTS).await?.items } else { Vec::new() };
    Ok(all.as_ref().zip(outside::relations(cx).await?).map(|(all, relations)| related(who, all, &known, &relations)))
}

fn related(who: &str, all: &[Contact], known: &[Item], relations: &[Relation]) -> Related {
    let who = fold(who);
    let word = ["my ", "我的", "我"].iter().find_map(|mine| who.strip_prefix(mine)).unwrap_or(&who);
    let is_called = |word: &str| {
        all.iter().filter(|contact| names(contact).iter().any(|name| fold(name) == word)).cloned().collect::<Vec<_>>()
    };
    if !is_called(&who).is_empty() {
        return None;
    }
    let row = RELATIONS.iter().find(|(words, _)| words.split(',').any(|known| known == word));
    let words: Vec<&str> = row.map_or_else(|| vec![word], |(words, _)| words.split(',').collect());
    let from_memory = |fact: &Item| Marks { untrusted: fact.untrusted, private: [MEMORY.to_owned()].into() };
    for fact in known {
        let stated =
            words.iter().filter(|word| contains_words(&fact.text, word)).filter_map(|word| named_in(&fact.text, word));
        for name in stated {
            // A name that no contact has must not fall through to somebody else.
            let found = with_name(all, &name);
            if !found.is_empty() || name.starts_with(char::is_uppercase) {
                return Some((found, from_memory(fact))).filter(|(found, _)| !found.is_empty());
            }
        }
    }
    let user = known
        .iter()
        .find(|fact| fact.topic == "name")
        .and_then(|fact| facts::analyse(&fact.text))
        .map(|fact| fact.value);
    let wider = row.map(|(_, wider)| wider.split(',').filter(|label| !label.is_empty()).collect());
    let by_label = |labels: &Vec<&str>| {
        let mut people = on_cards(relations, labels, user.as_deref());
        people.dedup();
        people.into_iter().flat_map(|name| with_name(all, name)).collect::<Vec<_>>()
    };
    let nicknamed = words.iter().flat_map(|word| is_called(word)).collect();
    let found = [by_label(&words), nicknamed, wider.as_ref().map(by_label).unwrap_or_default()];
    found.into_iter().find(|found| !found.is_empty()).map(|found| (found, Marks::default()))
}
