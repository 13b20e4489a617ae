use atlan_downloads::catalogue::ModelFolder;
use atlan_testkit::Ollama;

use crate::{SUM_TO_MEMO, User};

#[test]
#[ignore = "needs a model, and ollama on the PATH"]
fn a_sum_is_saved_as_a_memo_through_a_real_server() {
    let server = Ollama::serve(&ModelFolder::of_user().locate("smollm2-1.7b")).unwrap();
    let user = User::new();
    for (key, value) in [
        ("remote.provider", "ollama"),
        ("remote.base_url", &server.url),
        ("remote.model", Ollama::MODEL),
        // Given both steps at once, a model this small may only claim the second.
        ("remote.step_by_step", "true"),
        ("model.temperature", "0"),
    ] {
        user.set(key, value);
    }
    let outcome = user.atlan(&["--json", "run", SUM_TO_MEMO]);
    // The model may go on to read the memos, and then the run asks for consent.
    let end = &outcome.events("run_ended")[0];
    assert!(end["status"] == "completed" || end["message"]["id"] == "remote-needs-consent", "{}", outcome.out);
    let first_two: Vec<_> = outcome.events("thinking").iter().take(2).map(|step| step["tier"].clone()).collect();
    assert_eq!(first_two, ["remote"; 2], "{}", outcome.out);
    assert!(matches!(&user.memos()[..], [memo] if memo.contains("1591")), "{}", outcome.out);
}
