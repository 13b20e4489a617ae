//! Contacts as a folder of `.vcf` files.

use std::path::Path;

use atlan_core::{
    device::{Contact, DeviceResult, Readable, Relation},
    text::is_cjk,
};
use calcard::vcard::{VCard, VCardEntry, VCardParameterName, VCardProperty, VCardValue};

use crate::files;

pub fn all(folder: &Path) -> DeviceResult<Readable<Contact>> {
    let mut all = files::read_folder(folder, "vcf", |all, _, (_, cards)| {
        all.found.extend(cards.iter().map(contact).filter(|contact| !contact.name.is_empty()));
    })?;
    all.found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(all)
}

/// As vCard 4, Apple and Google, and Android's own export each write them.
pub fn relations(folder: &Path) -> DeviceResult<Vec<Relation>> {
    let cards = files::read_folder(folder, "vcf", |all, _, (_, cards)| all.found.extend(cards))?.found;
    // A relation may point at a card by its UID.
    let bare = |uid: &str| uid.trim_start_matches("urn:uuid:").to_owned();
    let name_of = |written: String| {
        cards
            .iter()
            .find(|card| card.uid().map(bare) == Some(bare(&written)))
            .map_or(written, |card| contact(card).name)
    };
    let mut relations = Vec::new();
    for card in &cards {
        let found = card.entries.iter().flat_map(|entry| labelled_names(entry, card));
        relations.extend(found.map(|(label, name)| Relation::new(contact(card).name, label, name_of(name))));
    }
    Ok(relations)
}

fn labelled_names(entry: &VCardEntry, card: &VCard) -> Vec<(String, String)> {
    const ANDROID_LABELS: &str = ",assistant,brother,child,domestic partner,father,friend,manager,mother,parent,partner,referred by,relative,sister,spouse";
    let is = |entry: &VCardEntry, name: &str| entry.name.as_str().eq_ignore_ascii_case(name);
    let value = texts(entry).collect::<Vec<_>>().join(";");
    if is(entry, "RELATED") || is(entry, "X-ABRELATEDNAMES") {
        let types = entry.params.iter().filter(|parameter| parameter.name == VCardParameterName::Type);
        let grouped = card
            .entries
            .iter()
            .filter(|other| entry.group.is_some() && other.group == entry.group && is(other, "X-ABLABEL"));
        let labels = types.filter_map(|parameter| parameter.value.as_text()).chain(grouped.flat_map(texts));
        return labels
            .map(|label| (label.trim_matches(['_', '$', '!', '<', '>']).to_lowercase(), value.clone()))
            .collect();
    }
    match value.split(';').collect::<Vec<_>>()[..] {
        ["vnd.android.cursor.item/relation", name, kind, ref rest @ ..] => {
            let usual = kind
                .parse()
                .ok()
                .and_then(|kind| ANDROID_LABELS.split(',').nth(kind))
                .filter(|label| !label.is_empty());
            usual.or(rest.first().copied()).map(|label| (label.to_owned(), name.to_owned())).into_iter().collect()
        }
        _ if is(entry, "X-SPOUSE") => vec![("spouse".into(), value.clone())],
        _ => Vec::new(),
    }
}

pub fn import(folder: &Path, cards: &[VCard]) -> DeviceResult<usize> {
    for card in cards {
        let Contact { name, phones, emails, .. } = contact(card);
        let identity = card.uid().map_or_else(|| format!("{name}{phones:?}{emails:?}"), Into::into);
        let mut text = String::new();
        let version = calcard::vcard::VCardVersion::V4_0;
        card.write_to(&mut text, version).map_err(|error| files::failed(folder, error))?;
        files::write(&folder.join(files::name_for(&identity, "vcf")), Some(&text))?;
    }
    Ok(cards.len())
}

fn texts(entry: &VCardEntry) -> impl Iterator<Item = &str> {
    entry.values.iter().map(|value| VCardValue::as_text(value).unwrap_or_default().trim())
}

fn others<'a>(card: &'a VCard, property: &'a str) -> impl Iterator<Item = String> + 'a {
    let entries = card.entries.iter().filter(|entry| entry.name.as_str().eq_ignore_ascii_case(property));
    entries.flat_map(texts).map(Into::into)
}

fn contact(card: &VCard) -> Contact {
    let values = |property: VCardProperty| -> Vec<String> {
        let mut entries: Vec<&VCardEntry> = card.entries.iter().filter(|entry| entry.name == property).collect();
        // A mobile number can take a text, so it leads; then whichever the card prefers.
        entries.sort_by_cached_key(|entry| {
            let labels = format!("{:?}", entry.params).to_lowercase();
            (!labels.contains("cell"), !labels.contains("pref"))
        });
        let all = entries.into_iter().flat_map(texts).filter(|text| !text.is_empty());
        all.map(|text| text.trim_start_matches("tel:").trim_start_matches("mailto:").to_owned()).collect()
    };
    let from_parts = card.property(&VCardProperty::N).map(|entry| {
        let mut parts = texts(entry);
        let (family, given) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        if family.starts_with(is_cjk) {
            format!("{family}{given}")
        } else {
            format!("{given} {family}").trim().to_owned()
        }
    });
    let with_middle_name =
        card.property(&VCardProperty::N).and_then(|entry| match texts(entry).collect::<Vec<_>>()[..] {
            [family, given, middle, ..] if !middle.is_empty() => Some(format!("{given} {middle} {family}")),
            _ => None,
        });
    let (phones, emails) = (values(VCardProperty::Tel), values(VCardProperty::Email));
    let names = values(VCardProperty::Fn).into_iter().chain(from_parts.clone()).chain(values(VCardProperty::Org));
    let mut names = names.chain(emails.clone()).chain(phones.clone()).filter(|name| !name.is_empty());
    let name = names.next().unwrap_or_default();
    // Google writes a Chinese name given name first, so the usual order has to match too.
    let mut nicknames = values(VCardProperty::Nickname);
    let sounds = ["X-PHONETIC-FIRST-NAME", "X-PHONETIC-LAST-NAME"].map(|name| others(card, name).collect::<String>());
    let with_company = values(VCardProperty::Org)
        .first()
        .filter(|company| **company != name)
        .map(|company| format!("{name} ({company})"));
    let more = from_parts.into_iter().chain(with_middle_name).chain([sounds.join(" ").trim().to_owned()]);
    for other in more.chain(others(card, "X-MAIDENNAME")).chain(with_company) {
        if !other.is_empty() && other != name && !nicknames.contains(&other) {
            nicknames.push(other);
        }
    }
    Contact { name, nicknames, phones, emails }
}
