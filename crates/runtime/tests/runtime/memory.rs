use crate::prelude::*;

async fn facts(world: &World) -> Vec<String> {
    column(&ok(world, "memory_search", json!({ "query": "live 住" })).await.data["facts"], "text")
}

#[tokio::test]
async fn a_lasting_fact_is_saved_shown_replaced_and_undone() {
    let world = world().await;
    let first = run(&world, "I live in Leeds. Any tips?", []).await;
    assert!(first.results().any(|result| result.undoable && result.text == "Remembered: I live in Leeds"));
    run(&world, "I now live in York", []).await;
    assert_eq!(facts(&world).await, ["I now live in York"]);
    world.atlan.runs().undo(None).await.unwrap();
    assert_eq!(facts(&world).await, ["I live in Leeds"]);
}

#[tokio::test]
async fn a_remembered_home_reaches_a_new_conversation() {
    let world = world().await;
    run(&world, "我住在朝阳区", []).await;
    world.model.script([Line::call("weather", json!({}))]);
    let run = world.atlan.runs().send("new", "天气怎么样", Vec::new()).await.unwrap().drive().await.unwrap();
    assert_eq!(world.model.prompts()[1].facts, ["我住在朝阳区"]);
    assert_eq!(run.results().next().unwrap().data["place"], "朝阳区");
}

#[tokio::test]
async fn short_chinese_queries_match() {
    let world = world().await;
    ok(&world, "memory_save", json!({ "fact": "我对花生过敏" })).await;
    ok(&world, "memo_add", json!({ "text": "我对花生过敏" })).await;
    ok(&world, "memo_add", json!({ "text": "生日在五月" })).await;
    for query in ["花生", "过敏", "花"] {
        assert_eq!(
            column(&ok(&world, "memory_search", json!({ "query": query })).await.data["facts"], "text"),
            ["我对花生过敏"]
        );
        assert_eq!(
            column(&ok(&world, "memo_search", json!({ "query": query })).await.data["memos"], "text"),
            ["我对花生过敏"]
        );
    }
}

#[tokio::test]
async fn search_syntax_in_a_query_is_only_text() {
    let world = world().await;
    ok(&world, "memo_add", json!({ "text": "NEAR the gate" })).await;
    for (query, count) in [("\"near*", 1), ("NEAR(", 1), ("kind:memo", 0), ("%", 0)] {
        assert_eq!(
            ok(&world, "memo_search", json!({ "query": query })).await.data["memos"].as_array().unwrap().len(),
            count,
            "{query}"
        );
    }
}

#[tokio::test]
async fn forgetting_a_fact_erases_it_from_the_journal() {
    let world = world().await;
    run(&world, "I live in Ulverston", [Line::say("Ulverston is lovely.")]).await;
    run(&world, "Is it cold?", [Line::call("weather", json!({})), Line::say("Not in Ulverston.")]).await;
    ok(&world, "memory_forget", json!({ "fact": "where I live" })).await;
    assert!(!json!(world.entries().await.unwrap()).to_string().contains("Ulverston"));
    assert!(facts(&world).await.is_empty());
}

#[tokio::test]
async fn deleting_a_conversation_erases_its_text_and_files_but_not_the_audit() {
    let world = world().await;
    world.model.script([Line::call("read_file", json!({ "attachment": "a.txt" }))]);
    let upload = atlan_runtime::Upload { name: "a.txt".into(), bytes: "marmalade".into() };
    world.atlan.runs().send("private", "Read it", vec![upload]).await.unwrap().drive().await.unwrap();
    assert!(is_on_disk(&world, "marmalade"));
    world.atlan.runs().delete_conversation("private").await.unwrap();
    assert!(!is_on_disk(&world, "marmalade"));
    assert_eq!(std::fs::read_dir(world.parts.data_dir.join("attachments")).unwrap().count(), 0);
    let audit = world.atlan.store().audit(9).await.unwrap();
    assert_eq!((audit[0].skill.as_str(), &audit[0].summary), ("read_file", &None));
}

#[tokio::test]
async fn with_automatic_memory_off_a_fact_is_kept_only_when_asked() {
    let world = world_on_planner().await;
    world.atlan.configuration().set_setting("memory.automatic", Some("false")).await.unwrap();
    for (request, skills) in
        [("I am allergic to walnuts", [].as_slice()), ("Remember that I am allergic to walnuts", &["memory_save"])]
    {
        assert_eq!(skills_of(&world.ask(request).await.unwrap()), skills);
    }
}
