//! An event's reminders follow it when it is moved, and when that move is taken back.

use atlan_core::model::prompt::{Exchange, Tool};
use atlan_parser::{Act, Intent, Step, Tag};
use serde_json::{Value, json};

use super::{
    earlier, program,
    runner::{Args, Ended, Flow, Halt, Runner, Stage},
    values::Values,
};

impl<'a> Runner<'a> {
    /// The call's result, and those of moving the reminders that it left behind, unless another step may be about them.
    pub fn with_event_reminders(&self, made: &'a Exchange) -> Flow<Ended<'a>> {
        if let Some(more) = self.recorded(Stage::Reminders) {
            return Ok(Ended::Called([vec![made], more].concat()));
        }
        let is_about_alerts = |step: &Step| matches!(step.reading.intent.about(), Some("reminder" | "alarm"));
        let follows = earlier::does(made, Act::Change) && !self.program.steps.iter().any(is_about_alerts);
        let moves = made.result.data["reminder_moves"].as_array().filter(|_| follows).into_iter().flatten();
        let calls: Vec<_> = moves.filter_map(|one| self.moving("reminder", &one["handle"], &one["at"])).collect();
        let Some(&(tool, _)) = calls.first() else { return Ok(Ended::Called(vec![made])) };
        Err(Halt::Call(self.decision(Stage::Reminders, tool, calls.into_iter().map(|(_, args)| args).collect())))
    }

    /// An undo would take back only the last reminder's move, so the event is moved back in its place.
    pub fn by_moving_back(&self, step: &Step) -> Flow<Option<Ended<'a>>> {
        let call = || {
            (step.reading.intent.skill() == Some("undo")).then_some(())?;
            let turn =
                self.prompt.earlier.iter().rfind(|turn| turn.exchanges().any(|made| self.changes(&made.skill)))?;
            let round = turn.rounds.last().filter(|round| round.echo["stage"] == json!(Stage::Reminders))?;
            (self.ended.is_empty() && round.exchanges.iter().any(|made| made.result.is_ok())).then_some(())?;
            let data = &earlier::asked_for(turn).next_back()?.result.data;
            self.moving("event", &data["event"]["handle"], &data["was"])
        };
        let Some((tool, args)) = call() else { return Ok(None) };
        self.with_event_reminders(self.call(Stage::Call, tool, args)?).map(Some)
    }

    fn moving(&self, kind: &str, handle: &Value, to: &Value) -> Option<(&'a Tool, Args)> {
        let intent = Intent::that(Act::Change, Some(kind))?;
        let (tool, mut values) = (program::tool_for(intent, &self.prompt.tools)?, Values::default());
        values.set(Tag::Item, [earlier::as_text(handle)?]);
        values.set(Tag::NewWhen, [earlier::as_text(to)?]);
        Some((tool, values.arguments(intent, tool, self.prompt.lang)))
    }
}
