//! Times searches among 100,000 memos: `cargo run --release -p atlan-store --example search_speed`.

use std::{error::Error, time::Instant};

use atlan_core::items::{Change, Filter, Item, Items, Kind};
use atlan_store::Store;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(&folder.path().join("atlan.db")).await?;
    let english = ["buy", "call", "meeting", "garden", "ticket", "invoice", "recipe", "parking", "dentist", "gift", "train"];
    let chinese = ["花生", "会议", "快递", "房租", "体检", "机票", "买花"];
    let memo = |n: usize| Item {
        id: n.to_string(),
        kind: Kind::Memo,
        text: format!("note {} and {} number {n} 记得{}和{}", english[n % 11], english[n / 11 % 11], chinese[n % 7], chinese[n / 7 % 7]),
        topic: String::new(),
        done: false,
        due: None,
        repeat: None,
        untrusted: false,
        run: String::new(),
    };
    store.change_items(&(0..100_000).map(|n| Change::add(memo(n))).collect::<Vec<_>>()).await?;
    for query in ["", "54321", "dentist", "note", "花", "花生", "记得", "where is my parking ticket zebra", "nothing"] {
        let filter = if query.is_empty() { Filter::All } else { Filter::AnyKeyword(query) };
        let mut times = Vec::new();
        let mut total = 0;
        for _ in 0..21 {
            let start = Instant::now();
            total = store.find(Kind::Memo, filter, 20).await?.total;
            times.push(start.elapsed());
        }
        times.sort();
        println!("{query:?}: {total} matches, median {:.1?}, slowest {:.1?}", times[10], times[20]);
    }
    Ok(())
}
