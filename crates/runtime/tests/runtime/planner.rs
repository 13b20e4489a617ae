//! The on-device planner, with an engine that chooses at random.

use atlan_core::{
    journal::event::Usage,
    model::prompt::{Prompt, Tool},
    skill::{
        SkillEffect, Spec,
        arguments::{Role, parameters},
    },
    text::{fold, lang::Lang},
};
use atlan_engine::{Dialogue, Engine, Outcome, Pace, Writing};
use atlan_planner::{Options, step};

use crate::prelude::*;

struct Dice(fastrand::Rng);

impl Engine for Dice {
    fn choose(&mut self, _: &Dialogue, options: &[String]) -> Outcome<usize> {
        Ok(self.0.usize(..options.len()))
    }

    fn write(&mut self, _: &Dialogue, _: Writing, _: &dyn Fn(&str)) -> Outcome<String> {
        Ok("I have added London.".into())
    }

    fn restart(&mut self, _: Pace) -> Usage {
        Usage::default()
    }
}

fn decide(request: &str, tools: &[Tool], seed: u64) -> atlan_core::model::Completion {
    let prompt = Prompt {
        tools: tools.to_vec(),
        ..Prompt::bare(atlan_testkit::NOW.parse().unwrap(), Lang::of(request), request.into())
    };
    step(&prompt, Options { instant: false, temperature: 0.0 }, &mut Dice(fastrand::Rng::with_seed(seed)), &|_| {})
        .unwrap()
}

async fn built_in() -> Vec<Tool> {
    world().await.atlan.registry().iter().map(Tool::from).collect()
}

#[tokio::test]
async fn whatever_the_model_chooses_no_name_is_invented_and_nothing_panics() {
    let (tools, mut random) = (built_in().await, fastrand::Rng::with_seed(7));
    let rows =
        ["errands", "more"].map(|name| std::fs::read_to_string(in_repository(&format!("tests/tasks/{name}.jsonl"))));
    let rows = rows.iter().flat_map(|rows| rows.as_ref().unwrap().lines()).map(|line| line.parse::<Value>().unwrap());
    let texts: Vec<Vec<char>> = rows.map(|row| row["turns"][0].as_str().unwrap().chars().collect()).collect();
    let joints =
        ["", " and ", "，然后", ", if ", "的话", "就", "İ", "😀", "：“", " \u{a0}", "½ ", "'s ", "\n", "%", " -."];
    for seed in 0..std::env::var("ATLAN_FUZZ_RUNS").map_or(250, |runs| runs.parse().unwrap()) {
        let (first, second) = (random.choice(&texts).unwrap(), random.choice(&texts).unwrap());
        let (head, tail) =
            (&first[..random.usize(first.len() / 2..=first.len())], &second[random.usize(..=second.len() / 2)..]);
        let request = String::from_iter(head) + random.choice(joints).unwrap() + &String::from_iter(tail);
        let completion = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| decide(&request, &tools, seed)))
            .unwrap_or_else(|_| panic!("{request}"));
        for call in completion.calls {
            let (args, tool) = (
                serde_json::from_str::<Value>(&call.arguments).unwrap(),
                tools.iter().find(|tool| tool.spec.name == call.skill).unwrap(),
            );
            let names =
                parameters(&tool.schema).filter(|parameter| matches!(parameter.role(), Some(Role::Name | Role::Place)));
            for word in names
                .filter_map(|parameter| args[parameter.name].as_str())
                .flat_map(|name| fold(name).chars().collect::<Vec<_>>())
            {
                assert!(word == ' ' || fold(&request).contains(word), "{request}: {args}");
            }
        }
    }
}

#[tokio::test]
async fn chat_that_claims_a_change_is_corrected() {
    assert!(decide("Tell me a joke", &built_in().await, 0).text.ends_with("(Nothing was created or changed.)"));
}

struct Says(&'static str);

impl Engine for Says {
    fn choose(&mut self, _: &Dialogue, _: &[String]) -> Outcome<usize> {
        Ok(0)
    }

    fn write(&mut self, _: &Dialogue, _: Writing, _: &dyn Fn(&str)) -> Outcome<String> {
        Ok(self.0.into())
    }

    fn restart(&mut self, _: Pace) -> Usage {
        Usage::default()
    }
}

#[test]
fn chat_that_looks_like_a_result_is_marked() {
    let prompt = Prompt::bare(atlan_testkit::NOW.parse().unwrap(), Lang::En, "And with 45?".into());
    let reply =
        |said| step(&prompt, Options { instant: false, temperature: 0.0 }, &mut Says(said), &|_| {}).unwrap().text;
    assert!(reply("45 EUR = 399 USD").ends_with("they were not looked up or worked out.)"));
    assert!(reply("Alarm cancelled.").ends_with("(Nothing was created or changed.)"));
    assert_eq!(reply("45 what?"), "45 what?");
}

/// The arguments that reach a skill with only a schema, when the model writes `written`.
async fn irrigation(request: &str, written: &'static str) -> Option<Value> {
    let schema = json!({
        "properties": {
            "litres": { "type": "number" },
            "minutes": { "type": "integer" },
            "fertiliser": { "type": "boolean" },
            "gardener": { "type": "string" },
            "beds": { "type": "array", "items": { "type": "string" } },
            "day": { "type": "string" },
            "nozzle": { "enum": ["mist", "jet"] },
        },
        "required": ["litres"],
    });
    let garden =
        Tool { spec: Spec::new("irrigate_greenhouse", SkillEffect::Write, "Irrigate the greenhouse beds"), schema };
    let prompt = Prompt {
        tools: [built_in().await, vec![garden]].concat(),
        ..Prompt::bare("2027-01-13T08:00[Asia/Shanghai]".parse().unwrap(), Lang::En, request.into())
    };
    let options = Options { instant: false, temperature: 0.0 };
    let call = step(&prompt, options, &mut Says(written), &|_| {})
        .unwrap()
        .calls
        .pop()
        .filter(|call| call.skill == "irrigate_greenhouse")?;
    let mut args: Value = serde_json::from_str(&call.arguments).unwrap();
    args.as_object_mut().unwrap().remove("reason");
    Some(args)
}

#[tokio::test]
async fn an_untrained_skill_is_matched_by_its_description_and_gets_no_unasked_field() {
    let written = r#" {"litres": "30", "minutes": 12, "fertiliser": true, "gardener": "Bob", "beds": ["north"], "day": "2023-04-01", "nozzle": "jet", "other": 1}}]"#;
    assert_eq!(irrigation("Irrigate the greenhouse with 30 litres", written).await, Some(json!({ "litres": 30 })));
}

#[tokio::test]
async fn an_untrained_skill_gets_the_part_of_each_value_that_the_request_gives() {
    let request = "Irrigate greenhouse beds east and west tomorrow with 500 ml of mist for Ada";
    let written = r#" {"litres": 0.5, "gardener": "Ada Lovelace", "beds": ["east", "south", "west"], "day": "2023-04-01", "nozzle": "Mist"}}]"#;
    assert_eq!(
        irrigation(request, written).await,
        Some(
            json!({ "litres": 0.5, "gardener": "Ada", "beds": ["east", "west"], "day": "2027-01-14", "nozzle": "mist" })
        )
    );
}

#[tokio::test]
async fn an_untrained_skill_gets_a_date_in_its_own_form_but_no_one_day_of_a_period() {
    let written = r#" {"litres": 9, "fertiliser": true, "day": "05/03/2027"}}]"#;
    assert_eq!(
        irrigation("Irrigate the greenhouse beds with 9 litres, fertilised, on 5 March 2027", written).await,
        Some(json!({ "litres": 9, "fertiliser": true, "day": "05/03/2027" }))
    );
    let written = r#" {"litres": 9, "day": "2023-04-01"}}]"#;
    assert_eq!(
        irrigation("Irrigate the greenhouse beds with 9 litres next month", written).await,
        Some(json!({ "litres": 9 }))
    );
}

#[tokio::test]
async fn a_missing_argument_is_asked_for_only_if_the_untrained_skill_is_plainly_meant() {
    assert_eq!(irrigation("Irrigate the greenhouse beds", r#" {"litres": 20}}]"#).await, Some(json!({})));
    assert_eq!(irrigation("Irrigate the greenhouse beds", "{ not JSON").await, Some(json!({})));
    assert_eq!(irrigation("Paint 2 greenhouse beds purple", r#" {"litres": 45}}]"#).await, None);
}
