//! Finds the likeliest row of tags that an intent allows.

use crate::{
    Intent, Mark, Source,
    network::{Network, Piece, means, shares},
};

/// What it costs, as a logarithm, to change the tag in the middle of a word or a figure.
const WITHIN_WORD: f32 = 8.0;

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
        (a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) || (a.is_ascii_digit() && b.is_ascii_digit())
    })
}

/// The marks, and how likely the least sure piece is to have its tag.
pub fn find(network: &Network, text: &str, pieces: &[Piece], intent: Intent) -> (Vec<Mark>, f32) {
    let is_allowed = |tag: &usize| network.tags[*tag].is_none_or(|tag| intent.takes(tag));
    let allowed: Vec<usize> = (0..network.tags.len()).filter(is_allowed).collect();
    let likelihoods: Vec<Vec<f32>> = pieces.iter().map(|piece| shares(&piece.tags)).collect();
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
            fit = fit.min(likelihoods[place][tag]);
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
    (marks, fit)
}
