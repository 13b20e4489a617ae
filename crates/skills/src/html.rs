//! Parses HTML within limits. They are checked as the tree grows, since its depth costs both time and stack.

use dom_query::{Document, NodeRef};
use html5ever::{ParseOpts, tendril::TendrilSink, tree_builder::TreeBuilderOpts};

pub const MAX_DEPTH: usize = 512;
pub const MAX_ELEMENTS: usize = 60_000;
/// Texts and comments are nodes too.
const MAX_NODES: usize = 4 * MAX_ELEMENTS;
const CHARACTERS_AT_ONCE: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Depth,
    Elements,
}

pub fn parse(html: &str) -> Result<Document, Excess> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = html5ever::parse_document(Document::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let mut rest = html;
    while !rest.is_empty() {
        let (piece, later) =
            rest.split_at(rest.char_indices().nth(CHARACTERS_AT_ONCE).map_or(rest.len(), |(at, _)| at));
        parser.process(piece.into());
        let so_far = &parser.tokenizer.sink.sink;
        so_far.errors.borrow_mut().clear();
        if so_far.tree.len() > MAX_NODES {
            return Err(Excess::Elements);
        } else if std::iter::successors(Some(so_far.root()), NodeRef::last_child).nth(MAX_DEPTH).is_some() {
            return Err(Excess::Depth);
        }
        rest = later;
    }
    // The parser also moves nodes to places other than the end.
    let document = parser.finish();
    let mut level = vec![document.root()];
    for _ in 0..MAX_DEPTH {
        level = level.iter().flat_map(NodeRef::children).collect();
    }
    if level.is_empty() { Ok(document) } else { Err(Excess::Depth) }
}
