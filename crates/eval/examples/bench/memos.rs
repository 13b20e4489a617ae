//! Search among 100,000 memos.

use std::time::Instant;

use anyhow::{Error, Result};
use atlan_core::items::{Change, Filter, Item, Items, Kind};
use atlan_testkit::World;

const ENGLISH: [&str; 11] =
    ["buy", "call", "meeting", "garden", "ticket", "invoice", "recipe", "parking", "dentist", "gift", "train"];
const CHINESE: [&str; 7] = ["花生", "会议", "快递", "房租", "体检", "机票", "买花"];

fn memo(n: usize) -> Change {
    let text = format!(
        "note {} and {} number {n} 记得{}和{}",
        ENGLISH[n % 11],
        ENGLISH[n / 11 % 11],
        CHINESE[n % 7],
        CHINESE[n / 7 % 7]
    );
    Change::add(Item {
        id: n.to_string(),
        kind: Kind::Memo,
        text,
        topic: String::new(),
        done: false,
        due: None,
        repeat: None,
        untrusted: false,
        run: String::new(),
    })
}

pub async fn run() -> Result<()> {
    let world = World::open(|_| {}).await?;
    let store = world.atlan.store();
    store.change_items(&(0..100_000).map(memo).collect::<Vec<_>>()).await?;
    for query in ["", "54321", "dentist", "note", "花", "花生", "记得", "where is my parking ticket zebra", "nothing"]
    {
        let (filter, mut times, mut total) =
            (if query.is_empty() { Filter::All } else { Filter::AnyKeyword(query) }, Vec::new(), 0);
        for _ in 0..21 {
            let start = Instant::now();
            total = store.find(Kind::Memo, filter, 20).await.map_err(Error::msg)?.total;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
        println!("{query:?}: {total} matches, median {:.1} ms", crate::median(times));
    }
    Ok(())
}
