//! The whole tasks, with no language model. Those that need one count as not completed.

use crate::User;

/// Holds a file to the number of tasks that the weights complete, and that they leave with a wrong change.
fn check(name: &str, completed: u64, wrong: u64) {
    let file = format!("{}/../../tests/tasks/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let totals = User::new().atlan(&["--json", "eval", &file]).succeeded().lines().pop().unwrap();
    let judged = |field: &str| totals["checks"]["no_wrong_change"][field].as_u64().unwrap_or_default();
    // Another processor may round a close call the other way.
    assert!(totals["correct"].as_u64().unwrap() + 1 >= completed, "{name}: {totals}");
    assert!(judged("total") - judged("correct") <= wrong + 1, "{name}: {totals}");
}

#[test]
fn everyday_errands() {
    check("open", 83, 2);
}

#[test]
fn public_changes() {
    check("changes", 101, 6);
}

#[test]
fn steps_corrections_conditions_and_kills() {
    for (name, completed, wrong) in [("first", 8, 0), ("errands", 63, 0), ("more", 173, 0), ("dialogues", 62, 3)] {
        check(name, completed, wrong);
    }
}
