//! Finds the likeliest row of tags that an intent allows.

use crate::{
    Intent, Mark, Source, Tag,
    network::{Network, Piece, means, shares},
};

/// What it costs, as a logarithm, to change the tag in the middle of a word or a figure.
const WITHIN_WORD: f32 = 8.0;

/// A piece that is this likely to have its tag, or none, takes nothing off the fit.
const PLACED: f32 = 0.95;
const STAND_INS: [(Tag, Tag); 5] = [
    (Tag::NewWhen, Tag::When),
    (Tag::NewList, Tag::List),
    (Tag::NewText, Tag::Text),
    (Tag::Text, Tag::Item),
    (Tag::Item, Tag::Text),
];
/// About two English words, or three Chinese characters.
const MAX_GAP_BYTES: usize = 10;

/// The way to one tag at one piece.
#[derive(Clone, Copy)]
struct Way {
    score: f32,
    /// The tag of the piece before, as its place in the network's list.
    from: usize,
    starts: bool,
}

/// Whether no mark should start or end before the piece.
pub fn is_within_word(text: &str, piece: &Piece) -> bool {
    let sides = text[..piece.at.start].chars().next_back().zip(text[piece.at.clone()].chars().next());
    sides.is_some_and(|(a, b)| {
        (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
            || ((a.is_ascii_digit() || a.is_ascii_uppercase()) && b.is_ascii_digit())
    })
}

/// Belief in a tag that the intent lacks goes to the one that plays its part there.
fn tag_shares(network: &Network, piece: &Piece, intent: Intent) -> Vec<f32> {
    let mut shares = shares(&piece.tags);
    let place = |tag| network.tags.iter().position(|own| *own == Some(tag));
    for (lacking, own) in STAND_INS.into_iter().filter(|(lacking, own)| !intent.takes(*lacking) && intent.takes(*own)) {
        if let Some((from, to)) = place(lacking).zip(place(own)) {
            shares[to] += std::mem::take(&mut shares[from]);
        }
    }
    shares
}

/// A text that is cut in two by a few unmarked words would lose them.
fn without_gaps(mut marks: Vec<Mark>, text: &str) -> Vec<Mark> {
    marks.dedup_by(|next, last| {
        let gap = &text[last.at.end.min(next.at.start)..next.at.start];
        let is_text = matches!(last.tag, Tag::Text | Tag::Body | Tag::NewText) && last.source == Source::Words;
        let joins = is_text && (next.tag, next.source) == (last.tag, last.source) && gap.len() <= MAX_GAP_BYTES;
        last.at.end = if joins { next.at.end } else { last.at.end };
        joins
    });
    marks
}

/// The marks, and how well the words fit them, from 0 to 1.
pub fn find(network: &Network, text: &str, pieces: &[Piece], intent: Intent) -> (Vec<Mark>, f32) {
    let is_allowed = |tag: &usize| network.tags[*tag].is_none_or(|tag| intent.takes(tag));
    let allowed: Vec<usize> = (0..network.tags.len()).filter(is_allowed).collect();
    let likelihoods: Vec<Vec<f32>> = pieces.iter().map(|piece| tag_shares(network, piece, intent)).collect();
    let mut ways: Vec<Vec<Way>> = Vec::new();
    for (piece, likelihood) in pieces.iter().zip(&likelihoods) {
        let cut = if is_within_word(text, piece) { WITHIN_WORD } else { 0.0 };
        let (starting, going_on) = (-(-piece.starts_mark).exp().ln_1p(), -piece.starts_mark.exp().ln_1p());
        let before = |from: usize| ways.last().map_or(if from == 0 { 0.0 } else { f32::MIN }, |ways| ways[from].score);
        let mut here = vec![Way { score: f32::MIN, from: 0, starts: false }; network.tags.len()];
        for &tag in &allowed {
            let (if_starting, if_going_on) = if tag == 0 { (0.0, 0.0) } else { (starting, going_on) };
            let fresh = allowed.iter().map(|&from| Way { score: before(from) + if_starting - cut, from, starts: true });
            let all = fresh.chain([Way { score: before(tag) + if_going_on, from: tag, starts: false }]);
            here[tag] = all.max_by(|a, b| a.score.total_cmp(&b.score)).unwrap_or(here[tag]);
            here[tag].score += likelihood[tag].max(f32::MIN_POSITIVE).ln();
        }
        ways.push(here);
    }

    let best = |ways: &Vec<Way>| allowed.iter().copied().max_by(|a, b| ways[*a].score.total_cmp(&ways[*b].score));
    let (mut tag, mut end, mut fit) = (ways.last().and_then(best).unwrap_or(0), pieces.len(), 1f32);
    let mut marks = Vec::new();
    for (place, ways) in ways.iter().enumerate().rev() {
        if text[pieces[place].at.clone()].contains(char::is_alphanumeric) {
            fit *= (likelihoods[place][tag] - PLACED).min(0.0).exp();
        }
        if ways[tag].starts {
            let own = &pieces[place..end];
            let at = own[0].at.start..own[own.len() - 1].at.end;
            let sources = means(own, |piece| &piece.sources).into_iter().zip(&network.sources);
            let source = sources.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Source::Words, |(_, source)| *source);
            marks.extend(network.tags[tag].filter(|_| !text[at.clone()].trim().is_empty()).map(|tag| Mark {
                tag,
                source,
                at,
            }));
            end = place;
        }
        tag = ways[tag].from;
    }
    marks.reverse();
    (without_gaps(marks, text), fit)
}
