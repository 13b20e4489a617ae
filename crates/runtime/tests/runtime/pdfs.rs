use atlan_runtime::Upload;

use crate::prelude::*;

async fn text_of(name: &str) -> String {
    let bytes = std::fs::read(in_repository("tests/fuzz/pdf").join(name)).unwrap();
    let (world, upload) = (world().await, Upload { name: "a.pdf".into(), bytes });
    let call = world.atlan.runs().call("c", "read_file", r#"{"attachment": "a.pdf"}"#, vec![upload]).await.unwrap();
    call.drive().await.unwrap().results().next().unwrap().text.clone()
}

#[tokio::test]
async fn every_way_of_showing_text_gives_its_words_and_lines() {
    let lines = "The first ferry (café) costs € 4\nWinter timetable\nMonday to Friday\nSeven in the morning\n“Quoted”2\nSide note é";
    assert_eq!(text_of("type1.pdf").await, lines);
}

#[tokio::test]
async fn chinese_is_read_through_its_own_map_or_a_standard_one() {
    assert_eq!(text_of("chinese-cmap.pdf").await, "渡轮时刻\nAB Cfi🚢渡轮\n中文");
}

#[tokio::test]
async fn a_page_printed_by_chromium_gives_the_characters_that_were_typed() {
    let lines = "Office notice\nThe first official fitness class starts\non 14 March at 6:30 pm, in the main\n\
        hall. It costs €12.50.\nFlight BA 117\nGate B42\n请于3月14日下午三点到会议室开会，地点：北京市朝阳区。";
    assert_eq!(text_of("chromium.pdf").await, lines);
}

#[tokio::test]
async fn a_font_with_a_character_code_out_of_range_costs_only_those_characters() {
    assert!(text_of("huge-code.pdf").await.contains("Monday to Friday"));
}
