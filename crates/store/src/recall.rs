//! The search by meaning. The encoder does most of it; shared words settle names, numbers and other languages.

use std::{collections::HashMap, time::Instant};

use atlan_core::{
    items::{
        Item,
        recall::{Recalled, Search, Subject},
    },
    text::{is_cjk, keywords, overlap},
};
use sqlx::{query_as, query_scalar};

use crate::{Result, Store, count, items::phrases, vectors};

/// How many texts are scored in full, of the nearest in meaning and of the best by words.
const CANDIDATES: usize = 30;
const MAX_KEYWORDS: usize = 32;
/// The bonus for a text that has all the words of the query.
const WORD_BONUS: f32 = 0.2;
/// People mostly ask in the language that they wrote in.
const LANGUAGE_BONUS: f32 = 0.05;

/// What a query's wording adds to a score.
struct Wording {
    /// Each keyword with its share of the bonus.
    shares: Vec<(String, f32)>,
    is_chinese: bool,
}

impl Wording {
    fn bonus(&self, text: &str) -> f32 {
        let shared = self.shares.iter().filter(|(word, _)| overlap(std::slice::from_ref(word), text) > 0);
        let language = if text.contains(is_cjk) == self.is_chinese { LANGUAGE_BONUS } else { 0.0 };
        shared.map(|(_, share)| share).sum::<f32>() + language
    }
}

impl Store {
    pub(crate) async fn by_meaning(&self, search: &Search<'_>) -> Result<Recalled> {
        let (started, kinds) = (Instant::now(), serde_json::to_string(search.kinds)?);
        let words: Vec<String> = keywords(search.query).into_iter().take(MAX_KEYWORDS).collect();
        let mut keys = self.best_by_words(&kinds, &words).await?;
        self.read_items(&keys).await?;
        let events = self.event_vectors(search.events, search.patience / 2).await?;
        let unread_items = self.prepare_recall(search.patience.saturating_sub(started.elapsed())).await?;

        let mut recalled = Recalled::default();
        recalled.unread = unread_items + events.iter().filter(|vector| vector.is_none()).count();
        let Some(query) = vectors::encode(vec![search.query]).await?.pop() else { return Ok(recalled) };
        let mut nearest = self.likenesses(&kinds, &query).await?;
        nearest.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        keys.extend(nearest.iter().take(CANDIDATES).map(|(key, _)| *key));
        let shares = self.weigh(words, nearest.len() + search.events.len()).await?;
        let wording = Wording { shares, is_chinese: search.query.contains(is_cjk) };
        let nearest: HashMap<i64, f32> = nearest.into_iter().filter(|(key, _)| keys.contains(key)).collect();

        let select =
            query_as("SELECT key, body FROM items WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key DESC");
        let rows: Vec<(i64, String)> = select.bind(serde_json::to_string(&keys)?).fetch_all(&self.pool).await?;
        for (key, body) in rows {
            let item: Box<Item> = serde_json::from_str(&body)?;
            let score = nearest.get(&key).unwrap_or(&0.0) + wording.bonus(&item.text);
            recalled.hits.push((Subject::Item(item), score));
        }
        recalled.hits.extend(search.events.iter().zip(events).enumerate().map(|(place, (text, vector))| {
            let likeness = vector.map_or(0.0, |vector| atlan_encoder::likeness(&query, &vector));
            (Subject::Event(place), likeness + wording.bonus(text))
        }));
        recalled.hits.sort_by(|a, b| b.1.total_cmp(&a.1));
        recalled.hits.truncate(CANDIDATES);
        Ok(recalled)
    }

    async fn best_by_words(&self, kinds: &str, words: &[String]) -> Result<Vec<i64>> {
        let any = phrases(words.iter().map(String::as_str), " OR ");
        if any.is_empty() {
            return Ok(Vec::new());
        }
        let select = "SELECT rowid FROM item_words
            WHERE item_words MATCH ? AND kind IN (SELECT value FROM json_each(?)) ORDER BY rank LIMIT ?";
        let select = query_scalar(select).bind(format!("words : ({any})")).bind(kinds).bind(count(CANDIDATES));
        Ok(select.fetch_all(&self.pool).await?)
    }

    /// A word counts for more the fewer items have it.
    async fn weigh(&self, words: Vec<String>, texts: usize) -> Result<Vec<(String, f32)>> {
        let mut rarities = Vec::new();
        for word in &words {
            let select = query_scalar("SELECT count(*) FROM item_words WHERE item_words MATCH ?");
            let phrase = format!("words : \"{}\"", atlan_core::text::words(word).join(" "));
            let holders: i64 = select.bind(phrase).fetch_one(&self.pool).await?;
            rarities.push((1.0 + (texts + 1) as f32 / (holders + 1) as f32).ln());
        }
        let all: f32 = rarities.iter().sum();
        Ok(words.into_iter().zip(rarities).map(|(word, rarity)| (word, WORD_BONUS * rarity / all)).collect())
    }
}
