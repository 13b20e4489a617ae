//! Properties of everything that reads untidy input. The seed is fixed; `PROPTEST_CASES` raises the count.

use atlan_core::{
    model::{Model, prompt::Prompt},
    settings::{Provider, Settings},
    skill::cleaning,
    text,
    text::lang::Lang,
};
use atlan_providers::{Endpoint, Remote};
use atlan_when::Lean;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
};

use crate::prelude::*;

fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    let config = Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let holds = |value| {
        property(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, holds).unwrap();
}

/// Pieces that mean something to the reader, among ones that do not.
fn made_of(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![8 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => "\\PC{1,3}", 1 => "[0-9]{1,20}"];
    vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

fn prose() -> impl Strategy<Value = String> {
    made_of("word |句子。|，|\n|😀|e\u{301}|\"|\\|data: |\r\n|{|Ａ", 60)
}

#[test]
fn cut_text_fits_and_pages_lose_nothing() {
    check((prose(), 0..80_usize), |(whole, limit)| {
        let (head, pages) = (text::head(&whole, limit), text::pages(&whole, limit));
        assert!(whole.starts_with(head) && text::tokens(head) <= limit);
        assert!(
            pages.concat() == whole && pages.iter().all(|page| !page.is_empty() && text::tokens(page) <= limit.max(8))
        );
        assert!(text::tokens(&text::brief(&whole, limit)) <= limit + 2);
    });
}

fn schema() -> Value {
    json!({ "properties": { "text": { "type": "string" }, "value": { "type": "number" }, "items": { "type": "array", "items": { "type": "string" } } } })
}

#[test]
fn cleaned_arguments_fit_the_schema_and_cleaning_again_changes_nothing() {
    let pieces =
        r#"{|{|}|}|"text":|text:|"value":|'items':|"x":|"a b"|'花'|"1,200"|[|]|,|null|true|-1.5e3|```json|\|" ""#;
    check(made_of(pieces, 10).prop_map(|rest| format!("{{{rest}}}")), |arguments| {
        let Ok(cleaned) = cleaning::clean(&arguments, &schema()) else { return };
        for (name, value) in cleaned.args.as_object().unwrap() {
            let is_texts = value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
            assert!(matches!(
                (name.as_str(), value.is_string(), value.is_number(), is_texts),
                ("text", true, ..) | ("value", _, true, _) | ("items", .., true)
            ));
        }
        assert_eq!(cleaning::clean(&cleaned.args.to_string(), &schema()).unwrap().args, cleaned.args);
    });
}

#[test]
fn a_call_is_read_exactly_and_half_a_value_is_never_taken() {
    check((prose(), any::<prop::sample::Index>()), |(words, cut)| {
        let words = format!("a{words}z");
        let arguments = json!({ "text": words }).to_string();
        for form in [arguments.clone(), json!(arguments).to_string()] {
            assert_eq!(cleaning::clean(&form, &schema()).unwrap().args["text"], words);
        }
        let broken: String = arguments.chars().take(1 + cut.index(arguments.chars().count())).collect();
        assert!(
            cleaning::clean(&broken, &schema()).ok().is_none_or(|cleaned| cleaned.args["text"] == words),
            "{broken}"
        );
    });
}

fn moments() -> impl Strategy<Value = jiff::ZonedDateTime> {
    let zones =
        select(vec!["Asia/Shanghai", "Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Pacific/Apia"]);
    (1_300_000_000..2_200_000_000_i64, zones)
        .prop_map(|(second, zone)| jiff::Timestamp::from_second(second).unwrap().in_tz(zone).unwrap())
}

#[test]
fn any_time_words_give_an_ordered_stretch_or_a_refusal() {
    let pieces = "tomorrow |next |last |every |Friday |at |in |from |to |3 |31 |02:30 |pm |days |months |years |ago |February |half past |明天|下个|每|周五|下午|三|点|半|月|号|小时|后|到|９";
    check((vec(made_of(pieces, 6), 20), moments()), |(phrases, now)| {
        for phrase in phrases {
            assert!(atlan_when::find_times(&phrase, &now).into_iter().all(|at| phrase.get(at).is_some()));
            assert!(atlan_when::duration(&phrase).ok().is_none_or(|length| length.is_positive()));
            let Ok(moment) = atlan_when::resolve(&phrase, &now, Lean::Future) else { continue };
            assert!(moment.start <= moment.end, "{phrase}");
            assert!(moment.repeat.and_then(|repeat| repeat.next_after(&now)).is_none_or(|next| next > now), "{phrase}");
        }
    });
}

#[test]
fn an_offset_is_the_same_in_both_languages_and_in_any_width_or_case() {
    check((1..5000_i64, moments()), |(minutes, now)| {
        let wide: String =
            minutes.to_string().chars().map(|digit| char::from_u32(digit as u32 + 0xfee0).unwrap()).collect();
        for phrase in [format!("in {minutes} minutes"), format!("IN {wide} Minutes"), format!("{wide}分钟后")] {
            let moment = atlan_when::resolve(&phrase, &now, Lean::Future).unwrap();
            assert_eq!(moment.start.duration_since(&now).as_secs(), minutes * 60, "{phrase}");
        }
    });
}

/// Serves the body in chunks of these sizes, and returns the text and the calls' arguments as Atlan read them.
async fn received(
    client: &reqwest::Client,
    provider: Provider,
    body: &[u8],
    sizes: &[usize],
) -> Option<(String, Vec<String>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings = Settings::from_stored(&Default::default()).unwrap();
    let endpoint = Endpoint::new(provider, &listener.local_addr().unwrap().to_string(), "m", &settings).unwrap();
    let (mut response, mut rest) =
        (b"HTTP/1.1 200 OK\r\nconnection: close\r\ntransfer-encoding: chunked\r\n\r\n".to_vec(), body);
    for size in sizes.iter().cycle() {
        let (chunk, after) = rest.split_at(rest.len().min(*size));
        response.extend([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
        if std::mem::replace(&mut rest, after).is_empty() {
            break;
        }
    }
    tokio::spawn(async move {
        let (mut socket, mut request) = (listener.accept().await?.0, vec![0]);
        socket.read_exact(&mut request).await?;
        socket.write_all(&response).await?;
        socket.read_to_end(&mut request).await
    });
    let prompt = Prompt::bare(atlan_testkit::NOW.parse().unwrap(), Lang::En, "Go".into());
    let completion = Remote { client: client.clone(), endpoint, key: None }.complete(&prompt, &|_| {}).await.ok()?;
    Some((completion.text, completion.calls.into_iter().map(|call| call.arguments).collect()))
}

fn events(provider: Provider, words: &str, calls: &[String], piece: usize) -> Vec<Value> {
    let pieces = |text: &str| text.chars().collect::<Vec<_>>().chunks(piece).map(String::from_iter).collect::<Vec<_>>();
    let mut events = Vec::new();
    if provider == Provider::Anthropic {
        let blocks = calls.iter().map(|call| {
            (
                json!({ "type": "tool_use", "id": call.len().to_string(), "name": "f", "input": {} }),
                "input_json_delta",
                "partial_json",
                call.as_str(),
            )
        });
        for (index, (block, kind, field, whole)) in
            [(json!({ "type": "text", "text": "" }), "text_delta", "text", words)].into_iter().chain(blocks).enumerate()
        {
            events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
            events.extend(pieces(whole).iter().map(|piece| json!({ "type": "content_block_delta", "index": index, "delta": { "type": kind, field: piece } })));
            events.push(json!({ "type": "content_block_stop", "index": index }));
        }
        return [
            events,
            vec![
                json!({ "type": "message_delta", "delta": { "stop_reason": "end_turn" } }),
                json!({ "type": "message_stop" }),
            ],
        ]
        .concat();
    }
    events.extend(pieces(words).iter().map(|piece| json!({ "content": piece })));
    for (index, call) in calls.iter().enumerate() {
        events
            .push(json!({ "tool_calls": [{ "index": index, "id": index.to_string(), "function": { "name": "f" } }] }));
        events.extend(
            pieces(call)
                .iter()
                .map(|piece| json!({ "tool_calls": [{ "index": index, "function": { "arguments": piece } }] })),
        );
    }
    let last = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] });
    events.iter().map(|delta| json!({ "choices": [{ "delta": delta }] })).chain([last]).collect()
}

#[test]
fn a_stream_reads_the_same_however_it_is_split_and_a_broken_one_gives_no_half() {
    let (runtime, client) = (tokio::runtime::Runtime::new().unwrap(), atlan_runtime::client_builder().build().unwrap());
    let calls = vec(prose().prop_map(|words| json!({ "text": words }).to_string()), 0..3);
    let wire = (
        select(vec![Provider::Custom, Provider::Anthropic]),
        select(vec!["\n\n", "\r\n\r\n", "\n\n: ping\n\n"]),
        vec(7..300_usize, 1..5),
    );
    check(
        (prose(), calls, 8..60_usize, wire, any::<prop::sample::Index>()),
        |(words, calls, piece, (provider, end, sizes), cut)| {
            let body: String =
                events(provider, &words, &calls, piece).iter().map(|event| format!("data: {event}{end}")).collect();
            let whole = (words.trim().to_owned(), calls);
            assert_eq!(runtime.block_on(received(&client, provider, body.as_bytes(), &sizes)).as_ref(), Some(&whole));
            let broken =
                runtime.block_on(received(&client, provider, &body.as_bytes()[..cut.index(body.len())], &sizes));
            assert!(broken.is_none_or(|read| read == whole));
        },
    );
}

#[test]
fn a_daily_alarm_rings_once_for_each_day_wherever_the_user_goes_and_outlasts_a_wrong_clock() {
    use atlan_core::items::{Item, Kind, schedule::Scheduled};
    use jiff::{SignedDuration, ToSpan, ZonedDateTime};
    const ZONES: [&str; 5] =
        ["Europe/London", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata", "Pacific/Honolulu"];
    // Each leg has its zone, a step of the clock in hours, and how many hours it lasts.
    let legs = prop::collection::vec((0..ZONES.len(), -2..3_i64, 1..60_i64), 1..8);
    check((legs, 3..800_i64), |(legs, days_ahead)| {
        let mut now: ZonedDateTime = "2027-03-24T08:00[Europe/London]".parse().unwrap();
        let first = atlan_when::resolve("every day at 7am", &now, atlan_when::Lean::Morning).unwrap();
        let [id, text, topic, run] = [""; 4].map(String::from);
        let item = Item {
            id,
            kind: Kind::Reminder,
            text,
            topic,
            done: false,
            due: Some(first.start),
            repeat: first.repeat,
            untrusted: false,
            run,
        };
        let mut alert = Scheduled::new(item);
        // The local day of the occurrence that rings, if one does.
        let mut look = |now: &ZonedDateTime| {
            alert.item = alert.corrected(now).unwrap_or(alert.item.clone());
            let day = alert.item.due.as_ref().filter(|due| *due <= now)?.date();
            alert.item = alert.advanced(now);
            Some(day)
        };
        let (mut rung, mut settled) = (Vec::new(), now.date());
        for (zone, step, hours) in legs {
            let left = now.offset();
            now = now.saturating_add(SignedDuration::from_hours(step)).in_tz(ZONES[zone]).unwrap();
            assert!(rung.is_sorted_by(|a, b| a < b), "{rung:?}");
            // Across the date line, a day comes again with its alarm.
            if left.duration_since(now.offset()).as_hours() >= 11 {
                rung.clear();
            }
            for _ in 0..hours {
                now = now.saturating_add(SignedDuration::from_hours(1));
                let known = rung.len();
                rung.extend(look(&now));
                // One that rings late stands for all that a journey has jumped over.
                settled = if rung.len() > known {
                    now.date().saturating_sub(i64::from(now.hour() < 7).days())
                } else {
                    settled
                };
                assert!(now.hour() < 7 || settled >= now.date(), "silent at {now}");
            }
        }
        assert!(rung.is_sorted_by(|a, b| a < b), "{rung:?}");
        look(&now.saturating_add(SignedDuration::from_hours(24 * days_ahead)));
        let later = (1..=48).map(|hours| now.saturating_add(SignedDuration::from_hours(hours)));
        assert!((1..=2).contains(&later.filter_map(|now| look(&now)).count()));
    });
}
