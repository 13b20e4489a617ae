use atlan_when::Grain;

use crate::{prelude::*, times};

pub struct DateTime;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Args {
    /// Leave out for the present
    when: Option<When>,
    /// Only if the user names a place
    place: Option<Place>,
}

#[async_trait]
impl Skill for DateTime {
    const SPEC: Spec = Spec::new("date_time", SkillEffect::None, "Tell the time or the date, here or in another place")
        .trusted()
        .examples(&[
            ("how late is it in Lisbon", r#"{"place": "Lisbon"}"#),
            ("which weekday is March 3", r#"{"when": "March 3"}"#),
            ("got the time", "{}"),
            ("开罗那边几点了", r#"{"place": "开罗"}"#),
            ("后天是礼拜几", r#"{"when": "后天"}"#),
        ]);
    type Args = Args;
    type Action = Args;

    async fn resolve(&self, args: Args, cx: &Context<'_>) -> SkillResult<(Args, String)> {
        Ok((args, say!(cx.lang, "date-time-action")))
    }

    async fn run(&self, Args { when, place }: Args, cx: &Context<'_>) -> SkillResult<Output> {
        let unknown = |place: &Place| say!(cx.lang, "date-time-zone-unknown", place);
        let zone = place
            .as_ref()
            .map(|place| atlan_core::text::places::zone(place).ok_or_else(|| unknown(place)))
            .transpose()?;
        let zone = zone.unwrap_or_else(|| cx.now.time_zone().clone());
        let moment = when.map(|when| times::moment(&when, Lean::Future, cx)).transpose()?;
        // A time of day is the user's own, told as it is there. A day is the same date everywhere.
        let (at, is_day) = match moment {
            Some(day) if day.grain == Grain::Days && (place.is_none() || day.start.date() != cx.now.date()) => {
                (day.start, true)
            }
            Some(moment) if moment.grain != Grain::Days => {
                (times::point(&moment).unwrap_or(moment.start).with_time_zone(zone.clone()), false)
            }
            _ => (cx.now.with_time_zone(zone.clone()), false),
        };
        let day = atlan_core::text::message::times::day(at.date(), true);
        let value = if is_day {
            day.in_lang(cx.lang)
        } else {
            say!(cx.lang, "date-time-result", day, clock = at.strftime("%H:%M"))
        };
        let text = place
            .map_or_else(|| value.clone(), |place| say!(cx.lang, "date-time-at-place", place, value = worded(&value)));
        let zone = zone.iana_name().map_or_else(|| at.strftime("%:z").to_string(), Into::into);
        let mut output = Output::new(text, json!({ "local": times::local(&at), "zone": zone, "value": value }));
        if is_day {
            let days = (at.date() - cx.now.date()).get_days();
            output.data["days_away"] = days.into();
            if days > 2 {
                output.text = say!(cx.lang, "date-time-days-away", said = worded(&output.text), days);
            }
        }
        Ok(output)
    }
}
