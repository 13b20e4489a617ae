//! Weather and exchange rates on loopback. It rains in Beijing and nowhere else, and every rate is 7.

use jiff::{ToSpan, civil::Date};
use serde_json::json;
use wiremock::{
    Mock, MockServer, Request, ResponseTemplate,
    matchers::{path, path_regex},
};

const RAINY_LATITUDE: f64 = 39.91;
/// Lower than the default priority, so that a test's own answers win.
const LAST_RESORT: u8 = 9;

/// The settings that send every network skill to this server.
pub fn settings(url: &str) -> Vec<(String, String)> {
    let bases = [
        "weather.base_url",
        "weather.geocoding_url",
        "exchange.base_url",
        "search.base_url",
        "logs.base_url",
        "map.base_url",
    ];
    let feeds = ["news.feeds_en", "news.feeds_zh"].map(|key| (key.to_owned(), format!("{url}/feed")));
    bases.map(|key| (key.to_owned(), url.to_owned())).into_iter().chain(feeds).collect()
}

fn parameter(request: &Request, name: &str) -> String {
    request.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned()).unwrap_or_default()
}

pub async fn serve(today: Date) -> MockServer {
    let answer = |body| ResponseTemplate::new(200).set_body_json(body);
    let places = move |request: &Request| {
        let name = parameter(request, "name").split(',').next().unwrap_or_default().to_owned();
        let is_rainy = name.eq_ignore_ascii_case("beijing") || name.starts_with("北京");
        answer(
            json!({ "results": [{ "name": name, "latitude": if is_rainy { RAINY_LATITUDE } else { 20.0 }, "longitude": 116.4 }] }),
        )
    };
    let forecast = move |request: &Request| {
        let (code, high, chance) =
            if parameter(request, "latitude").parse() == Ok(RAINY_LATITUDE) { (63, 7, 90) } else { (0, 21, 0) };
        let days: Vec<Date> = today.series(1.day()).take(16).collect();
        let all = |value: i32| vec![value; days.len()];
        answer(json!({
            "current": { "temperature_2m": high - 2, "weather_code": code },
            "daily": { "time": days, "weather_code": all(code), "temperature_2m_max": all(high), "temperature_2m_min": all(high - 6), "precipitation_probability_max": all(chance) },
        }))
    };
    let server = MockServer::builder().start().await;
    Mock::given(path("/v1/search")).respond_with(places).with_priority(LAST_RESORT).mount(&server).await;
    Mock::given(path("/v1/forecast")).respond_with(forecast).with_priority(LAST_RESORT).mount(&server).await;
    let rate = answer(json!({ "date": today, "rate": 7.0 }));
    Mock::given(path_regex("^/v2/rate/")).respond_with(rate).with_priority(LAST_RESORT).mount(&server).await;
    server
}
