//! Finds amounts with their units, such as "2 lbs", "a dozen" and 三斤.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

const COUNTS: &str = "a dozen|half a dozen|a couple|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";
const UNITS: &str = "dozen|lb|pound|oz|ounce|kg|kilo|g|gram|mg|l|litre|liter|ml|gallon|quart|pint|m|cm|mm|pack|packet|\
    bag|box|boxes|bottle|can|tin|jar|carton|tub|roll|loaf|loaves|bunch|bunches|pair|tablet|pill";
const MEASURES: &str = "公斤|千克|毫升|毫克|[个只条把根袋包盒箱瓶罐桶件卷提打斤克升米片颗块张本双套支份杯串捆板台元码]";

static QUANTITY: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let (figure, edge) = (r"[0-9]+(?:[.,/][0-9]+)*", r"(?-u:\b)");
    let chinese = format!("(?:{figure}|[一二两三四五六七八九十百半]+)(?:{MEASURES})");
    let english = format!("{edge}(?:(?:{figure} ?|(?:{COUNTS}|half an?|an?) )(?:{UNITS})s?|x?{figure}|{COUNTS}){edge}");
    Regex::new(&format!("(?i){chinese}|{english}")).ok()
});

/// The byte ranges of the quantities. A figure alone is one too.
pub fn find(text: &str) -> Vec<Range<usize>> {
    QUANTITY.iter().flat_map(|quantity| quantity.find_iter(text)).map(|found| found.range()).collect()
}

/// Empty for a figure alone.
pub fn unit(amount: &str) -> String {
    super::fold(amount.trim_start_matches(|c: char| !c.is_alphabetic()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_is_found_with_its_unit() {
        let found = |text: &'static str| super::find(text).into_iter().map(|at| &text[at]).collect::<Vec<_>>();
        assert_eq!(found("1.5 kg plums, a dozen eggs and 4 limes"), ["1.5 kg", "a dozen", "4"]);
        assert_eq!(found("三文鱼两条和500克糖"), ["两条", "500克"]);
        assert_eq!(found("a melon, someone's stone, I am Al"), [""; 0]);
    }
}
