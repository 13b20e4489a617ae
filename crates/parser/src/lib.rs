//! Turns a request in English or Chinese into a small program. See `README.md`.

mod intents;
mod marks;
mod network;
mod program;

pub use atlan_encoder::Damaged;

use crate::network::{Network, Piece, means, shares};
pub use crate::{
    intents::{Act, Argument, Intent},
    program::{Flag, Mark, Reading, Source, Step, Tag},
};

/// How many readings of a step are kept, and the least share of one.
type Breadth = (usize, f32);

const USUAL: Breadth = (4, 0.02);
const WIDE: Breadth = (16, 0.0);

/// What the parser is told beside the request.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Context<'a> {
    /// The skill with which the last turn ended.
    pub after: Option<&'a str>,
    /// The argument that the user has just been asked for.
    pub asked: Option<Tag>,
    pub has_file: bool,
}

impl Context<'_> {
    /// As the examples write it.
    fn hints(self) -> Vec<String> {
        let asked = self.asked.map(|tag| match tag {
            Tag::When | Tag::NewWhen => "asked when",
            Tag::Duration => "asked duration",
            Tag::Who => "asked who",
            Tag::Item => "asked item",
            Tag::Place => "asked place",
            Tag::Body => "asked body",
            _ => "asked text",
        });
        let turn = asked.map(Into::into).or_else(|| Some(format!("after {}", self.after?)));
        turn.into_iter().chain(self.has_file.then(|| "file".into())).collect()
    }
}

/// The steps of a request, in the order of their words. Only a blank request has none.
pub fn parse(text: &str, context: Context<'_>) -> Result<Vec<Step>, Damaged> {
    steps(text, context, USUAL)
}

/// As [`parse`], with even the faint readings of each step.
pub fn parse_widely(text: &str, context: Context<'_>) -> Result<Vec<Step>, Damaged> {
    steps(text, context, WIDE)
}

fn steps(text: &str, context: Context<'_>, breadth: Breadth) -> Result<Vec<Step>, Damaged> {
    let network = Network::get()?;
    let pieces = network.score(text, &context.hints());
    let has_words =
        |pieces: &[Piece]| pieces.iter().any(|piece| text[piece.at.clone()].contains(char::is_alphanumeric));
    let mut starts = vec![0];
    for (place, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.starts_step > 0.0) {
        let before = &pieces[starts[starts.len() - 1]..place];
        if has_words(before) && has_words(&pieces[place..]) && !marks::is_within_word(text, piece) {
            starts.push(place);
        }
    }
    let ends = starts.iter().copied().skip(1).chain([pieces.len()]);
    let steps = starts.iter().zip(ends).filter_map(|(start, end)| {
        let is_possible = |intent: Intent| match (intent.skill(), intent.act()) {
            (None, Some(Act::Answer)) => context.asked.is_some(),
            (None, Some(Act::Change | Act::Remove)) => *start > 0 || context.after.is_some() || context.asked.is_some(),
            (_, Some(Act::ReadFile)) => context.has_file || context.after.is_some(),
            _ => true,
        };
        step(network, text, &pieces[*start..end], breadth, is_possible)
    });
    Ok(with_unread_end(steps.collect(), text))
}

/// The whole text as one step with this intent, whatever else it may mean.
pub fn parse_as(text: &str, intent: Intent) -> Result<Option<Step>, Damaged> {
    let network = Network::get()?;
    Ok(step(network, text, &network.score(text, &[]), USUAL, |other| other == intent))
}

fn step(
    network: &Network,
    text: &str,
    pieces: &[Piece],
    (most, faintest): Breadth,
    is_possible: impl Fn(Intent) -> bool,
) -> Option<Step> {
    let at = pieces.first()?.at.start..pieces.last()?.at.end;
    let scored = network.intents.iter().copied().zip(means(pieces, |piece| &piece.intents));
    let (intents, scores): (Vec<Intent>, Vec<f32>) = scored.filter(|(intent, _)| is_possible(*intent)).unzip();
    let mut ranked: Vec<(Intent, f32)> = intents.into_iter().zip(shares(&scores)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.truncate(ranked.partition_point(|(_, share)| *share >= faintest).clamp(1, most));
    // The first piece of a request has no such score to go by.
    let closest =
        pieces.iter().skip(usize::from(at.start == 0)).map(|piece| piece.starts_step.abs()).fold(f32::MAX, f32::min);
    let edges = 1.0 / (1.0 + (-closest).exp());
    let mut readings = ranked.into_iter().map(|(intent, share)| {
        let (marks, fit) = marks::find(network, text, pieces, intent);
        Reading { intent, share, fit: fit * edges, marks }
    });
    let flags = network.flags.iter().zip(means(pieces, |piece| &piece.flags)).filter(|(_, score)| *score > 0.0);
    let flags = flags.map(|(flag, _)| *flag).collect();
    Some(Step { at, flags, reading: readings.next()?, others: readings.collect() })
}

/// The network reads only the start of a long text. An argument that is open there takes the rest; with none, the
/// rest is unexplained.
fn with_unread_end(mut steps: Vec<Step>, text: &str) -> Vec<Step> {
    if let Some(last) = steps.last_mut().filter(|last| text[last.at.end..].contains(char::is_alphanumeric)) {
        for reading in [&mut last.reading].into_iter().chain(&mut last.others) {
            match reading
                .marks
                .last_mut()
                .filter(|mark| !text[mark.at.end..last.at.end].contains(char::is_alphanumeric))
            {
                Some(mark) => mark.at.end = text.len(),
                None => reading.fit = 0.0,
            }
        }
        last.at.end = text.len();
    }
    steps
}
