//! How the user is asked for an argument that their request left out, and for a permission.

use crate::{
    device::Feature,
    gate::registry::Registered,
    skill::arguments::{Role, parameters},
    text::lang::Lang,
    tr,
};

pub fn ask_for(skill: &Registered, argument: &str, lang: Lang) -> String {
    let parameter = parameters(&skill.schema).find(|parameter| parameter.name == argument);
    let is_person = parameter.is_some_and(|_| skill.spec.effect == crate::skill::SkillEffect::Sensitive);
    match (parameter.and_then(|parameter| parameter.role()), argument) {
        (Some(Role::When), _) => tr!(lang, "At what time?", "什么时间？"),
        (Some(Role::Duration), _) => tr!(lang, "For how long?", "多长时间？"),
        (Some(Role::Place), _) => tr!(lang, "For which place?", "哪个地方？"),
        (Some(Role::Link), _) => tr!(lang, "What is the link?", "链接是什么？"),
        (Some(Role::File), _) => tr!(lang, "Which attached file?", "哪个附件？"),
        (Some(Role::Expression), _) => tr!(lang, "What should I work out?", "要计算什么？"),
        (_, "to") if is_person => tr!(lang, "To whom?", "联系谁？"),
        (_, "to") => tr!(lang, "Into what?", "换算成什么？"),
        (_, "from") => tr!(lang, "From what?", "从什么换算？"),
        (_, "query") => tr!(lang, "What should I look for?", "要查找什么？"),
        (_, "items") => tr!(lang, "What should I add?", "要添加什么？"),
        (_, "name" | "title") => tr!(lang, "What is it called?", "名称是什么？"),
        _ if skill.spec.effect == crate::skill::SkillEffect::Delete || argument == "item" => {
            tr!(lang, "Which one?", "哪一个？")
        }
        (_, "text" | "fact") => tr!(lang, "What should it say?", "内容是什么？"),
        _ => tr!(lang, "What should \"{argument}\" be?", "“{argument}”是什么？"),
    }
}

/// Said before the system's own prompt.
pub fn why_permission(feature: Feature, lang: Lang) -> String {
    let need = match feature {
        Feature::Calendar => tr!(lang, "your calendar, to read and change events", "访问日历，以便查看和修改日程"),
        Feature::Contacts => tr!(lang, "your contacts, to find the person you name", "访问通讯录，以便查找你提到的人"),
        Feature::Location => {
            tr!(lang, "your location, to know where you are", "获取位置，以便知道你在哪里")
        }
        Feature::Notifications => {
            tr!(lang, "notifications, to alert you while it is closed", "发送通知，以便在关闭后仍能提醒你")
        }
        _ => tr!(lang, "a permission for this", "一项权限才能继续"),
    };
    tr!(lang, "Atlan needs {need}. The system will ask you next.", "Atlan 需要{need}。接下来系统会询问你。")
}
