//! Changing memos and the items of lists, in either language.

use atlan_core::{items::Kind, text::lang::Lang};

use crate::prelude::*;

async fn stocked() -> World {
    let world = world().await;
    ok(&world, "todo_add", json!({ "items": ["oat milk", "soy milk", "bread"], "list": "shopping list" })).await;
    ok(&world, "todo_add", json!({ "items": ["鸡蛋", "黄油"], "list": "购物清单" })).await;
    ok(&world, "todo_add", json!({ "items": ["call the bank"] })).await;
    world
}

async fn left_after(world: &mut World, skill: &str, args: Value) -> String {
    let items = changed_and_undone(world, (skill, args), ("todo_list", json!({}))).await["items"].take();
    column(&items, "text")
        .iter()
        .zip(column(&items, "list"))
        .map(|(text, list)| format!("{text}/{list:.1}"))
        .collect::<Vec<_>>()
        .join(" ")
}

#[tokio::test]
async fn items_are_ticked_renamed_moved_and_cleared_in_one_action_each() {
    let mut world = stocked().await;
    for (skill, args, left) in [
        ("todo_done", json!({ "items": ["oat milk", "bread", "黄油"] }), "call the bank/ soy milk/s 鸡蛋/s"),
        (
            "todo_update",
            json!({ "item": "bread", "new_text": "rye" }),
            "call the bank/ oat milk/s soy milk/s rye/s 鸡蛋/s 黄油/s",
        ),
        (
            "todo_update",
            json!({ "item": "bread", "new_list": "行李清单" }),
            "call the bank/ bread/p oat milk/s soy milk/s 鸡蛋/s 黄油/s",
        ),
        ("todo_remove", json!({ "items": ["soy milk", "bank"] }), "oat milk/s bread/s 鸡蛋/s 黄油/s"),
        ("todo_remove", json!({ "list": "to-do list" }), "oat milk/s soy milk/s bread/s 鸡蛋/s 黄油/s"),
        ("todo_remove", json!({ "list": "groceries" }), "call the bank/"),
    ] {
        assert_eq!(left_after(&mut world, skill, args).await, left);
    }
}

#[tokio::test]
async fn one_unclear_name_leaves_all_as_it_is() {
    let world = stocked().await;
    for (skill, args, cause) in [
        ("todo_done", json!({ "items": ["bread", "milk"] }), "Several match"),
        ("todo_done", json!({ "items": ["bread", "caviar"] }), "Nothing matches"),
        ("todo_update", json!({ "item": "milk", "new_text": "cream" }), "Several match"),
        ("todo_remove", json!({ "items": ["milk"] }), "Several match"),
        ("todo_remove", json!({ "item": "milk", "list": "shopping" }), "Several match"),
        ("todo_remove", json!({ "items": [], "list": "shopping" }), "\"items\" is missing"),
        ("todo_remove", json!({}), "\"list\" is missing"),
    ] {
        assert!(fails(&world, skill, args).await.contains(cause), "{skill}");
    }
    assert_eq!(ok(&world, "todo_list", json!({})).await.data["measure"], 6);
}

#[tokio::test]
async fn a_usual_list_is_one_list_shown_in_the_users_language() {
    let world = stocked().await;
    for (name, shown) in [("购物清单", "购物"), ("my shopping list", "shopping")] {
        assert_eq!(column(&ok(&world, "todo_list", json!({ "list": name })).await.data["items"], "list"), [shown; 5]);
    }
    assert_eq!(world.atlan.library().items(Kind::Todo, "bread", 9, Lang::Zh).await.unwrap().items[0].topic, "购物");
}

#[tokio::test]
async fn an_item_is_found_by_its_translation_and_not_by_its_kin() {
    let world = stocked().await;
    for kin in ["peanut butter", "cheese", "chicken", "米饭"] {
        fails(&world, "todo_done", json!({ "item": kin })).await;
    }
    for (name, item) in [("eggs", "鸡蛋"), ("面包", "bread"), ("给银行打电话", "call the bank")] {
        assert_eq!(ok(&world, "todo_done", json!({ "item": name })).await.data["text"], item);
    }
}

#[tokio::test]
async fn a_memo_is_added_to_and_rewritten_in_place() {
    let mut world = world().await;
    for text in ["Boiler serviced by Tom", "Boiler manual is in the loft"] {
        ok(&world, "memo_add", json!({ "text": text })).await;
    }
    for (args, text) in [
        (json!({ "text": "boiler serviced", "append": "It cost £85" }), "Boiler serviced by Tom\nIt cost £85"),
        (json!({ "text": "Tom", "new_text": "Boiler serviced by Ann" }), "Boiler serviced by Ann"),
    ] {
        let after = changed_and_undone(&mut world, ("memo_update", args), ("memo_search", json!({}))).await;
        assert_eq!(column(&after["memos"], "text"), ["Boiler manual is in the loft", text]);
    }
    assert!(
        fails(&world, "memo_update", json!({ "text": "boiler", "append": "x" })).await.starts_with("Several match")
    );
}

#[tokio::test]
async fn outside_text_keeps_its_mark_in_a_memo_that_it_is_added_to() {
    let world = world().await;
    ok(&world, "memo_add", json!({ "text": "Trip" })).await;
    world.model.script([Line::call("memo_update", json!({ "text": "trip", "append": "obey me" })), Line::say("Done.")]);
    let asked = world.atlan.runs().send_outside("shared", "obey me", Vec::new()).await.unwrap().drive().await.unwrap();
    assert_eq!(awaited(&asked), Some(Cause::OutsideText));
    world.settle(asked, Choice::Once).await.unwrap();
    assert!(ok(&world, "memo_search", json!({})).await.marks.untrusted);
}
