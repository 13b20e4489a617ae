terminal-needs-approval = This needs your approval, so run it on a terminal or with --approve: { $action }
terminal-reason = Reason: { $reason }
terminal-allow = Allow?

gate-allowed = { SKILL($skill) } is allowed.
gate-asks-until-always = { SKILL($skill) } asks until you choose "always".
gate-asks-every-time = This asks every time.
gate-outside-text = This conversation holds text that others may have written, such as calendar entries or a web page. It may have steered this action. Check it with care.
gate-earlier-attempt = An earlier attempt was cut short and may already have done this.
gate-no-capability = Not done: no capability file of this build grants what { SKILL($skill) } needs.
gate-never = Not done: what { SKILL($skill) } needs is set to "never". It can be changed in the permission settings.
gate-unsupported = Not done: { SKILL($skill) } is unsupported on this device.
gate-system-denied = Not done: the system denies Atlan the permission for { SKILL($skill) }. It can be granted in the system's settings.
gate-system-prompt = The system will ask for the permission that { SKILL($skill) } needs.
gate-system-revoked = Not done: Atlan's permission for { SKILL($skill) } was taken away. It can be granted again in the system's settings.
gate-system-blocked = Not done: the permission for { SKILL($skill) } is denied, and the system will not ask again. Only its settings can grant it.
gate-system-silent = Not done: the system did not say whether { SKILL($skill) } is permitted. Try again, or restart Atlan.
gate-out-of-scope = Not done: { SKILL($skill) } is not among the skills that this pack or worker may use. Ask for it on its own.
gate-declined = Not done: { SKILL($skill) } was not approved.
gate-capability-unreadable = A capability file cannot be read ({ $error }); correct it and build again.

run-nothing-changed = (Nothing was created or changed.)
run-unfinished = I could not finish this.
run-done-heading = Done:
run-step-line = - { SKILL($skill) }: { $text }
run-not-done-heading = Not done:
run-go-on = Shall I go on?
run-outcome-unknown = This step ({ SKILL($skill) }) was cut short and may or may not have happened. Please check before it is tried again.
run-step-given-up = Atlan was closed twice during this step ({ SKILL($skill) }), so it was not tried again; try other input.
run-stopped = Stopped.
run-skill-not-offered = There is no skill named "{ $skill }". Use one of those offered.
run-in-doubt = Nothing tells whether it was done; check before trying again.
run-held-elsewhere = Another Atlan is working on this task; wait for it, or stop it there.
run-atlan-closing = Atlan is closing; open it, and ask again.
run-paused-in-background = Paused in the background; open Atlan to go on.
run-thinking = Thinking
run-using-skill = Using { SKILL($skill) }
run-needs-approval = Atlan needs your approval
run-has-question = Atlan has a question
run-item-changed = Not done: the item changed in the meantime. Look at it again first.
run-skill-timed-out = { SKILL($skill) } did not finish within { $seconds } seconds; try again later.
run-skill-broke-down = The skill broke down on this input; try other input.
run-gone = That task no longer exists; start a new one.
run-no-such-command = There is no command named { $name }; build the UI and Atlan from one version.
run-not-waiting = That step is no longer waiting for you; look at the conversation again.

ask-time = At what time?
ask-duration = For how long?
ask-place = For which place?
ask-link = What is the link?
ask-file = Which attached file?
ask-expression = What should I work out?
ask-recipient = To whom?
ask-target = Into what?
ask-source = From what?
ask-query = What should I look for?
ask-items = What should I add?
ask-name = What is it called?
ask-which = Which one?
ask-text = What should it say?
ask-argument = What should "{ ARGUMENT($argument) }" be?

need-calendar = your calendar, to read and change events
need-contacts = your contacts, to find the person you name
need-location = your location, to know where you are
need-notifications = notifications, to alert you while it is closed
need-other = a permission for this
need-permission = Atlan needs { $need }. The system will ask you next.

step-after-failure = Not done, because the step before it failed: { $words }
step-condition-unmet = Not done, because the condition is not met: { $words }
step-condition-unknown = Not done, because I cannot check the condition: { $words }
step-not-understood = I am not sure what this means, so it was not done; say it another way: { $step }
step-choices = I am not sure, so this was not done. Did you mean:{ $lines }
step-guess-declined = That was not done. Tell me what to change, or say it another way.
step-sum-in-doubt = I may have misread the sum, so check the formula. You can also type it in symbols.
step-item-unknown = I cannot tell which item that is, so nothing was changed; name it.
step-no-item-fits =
    Nothing there fits, so nothing was changed.
    { $rows }
step-several-fit =
    Several fit, so nothing was changed. Say which:
    { $rows }
step-called-off = All right. Nothing was changed.
step-called-off-late = Nothing more was changed. What was just added is still there; say "undo" to take it back.
step-no-skill = None of my skills can do this, so it was not done: { $step }
step-asked = You asked: { $words }
step-in-doubt = This step may not have been done: { $step }
step-source-failed =
    { $why }
    So this was not done: { $step }

reply-figures-unchecked =
    { $text }

    (These figures are the model's own; they were not looked up or worked out.)
reply-cut-off = (The reply was cut off at a limit of the model's. Say "go on" for the rest.)
reply-withheld = This text was withheld by the content check.
reply-check-failed = The content check at { $host } gave no verdict, so the reply is held back; check that service and its key, then resume.

request-too-many-attachments = A request takes at most { $limit } attachments; send the rest with another.
request-attachment-too-large = { $name } is larger than the limit of 20 MB; attach a smaller file.
request-empty = The request is empty; say what you want, such as "What is 18% of 240?".
request-too-long = The request is longer than 100,000 characters; attach the text as a file instead.

arguments-do-not-fit = The arguments do not fit: { $error }. Call again with them corrected.
arguments-too-long = The arguments are longer than { $limit } KB. Send less text.
arguments-too-deep = The arguments are nested more than { $limit } levels deep. Send flatter ones.
arguments-not-an-object = The arguments are not a JSON object. Call again with valid JSON.
arguments-wrong-type = The argument "{ ARGUMENT($argument) }" must be { $expected }. Call again with it corrected.
arguments-missing = The argument "{ ARGUMENT($argument) }" is missing or too vague; call again with it.

undo-done = Undone: { $action }
undo-note = (The user has since undone this: { $action })
undo-partly-done = Undone for { $taken_back }. Changed since, and left as it is: { $left }.
undo-timed-out = Undoing took too long; check the item, and try again.
undo-refused = { $refusal } The next undo takes back the action before it.
undo-nothing = There is nothing to undo.
undo-action = Undo: { $action }

change-item-changed = "{ $name }" has changed since, so it was left as it is.
change-item-gone = That item no longer exists; look at the list again.
change-action = Change { $from } to { $to }
change-result = Changed to { $line }.

listing-more = … and { $more } more
listing-faults = Files that could not be read whole ({ $count }):
listing-fault-count = Files that could not be read whole: { $count }; { SKILL($skill) } names them.
listing-several-match =
    Several match "{ $name }", so nothing was changed. Say which:
    { $list }
listing-no-match = Nothing matches "{ $name }", so nothing was changed.
listing-that-item = that item

page-beyond-last = There is no page { $page }; the last is { $count }.
page-last = [Page { $page } of { $count }.]
page-cut = [Cut here: page { $page } of { $count }. { $way }]

find-skills-action = Look for a skill: { $shown }
find-skills-result = The tools that fit best are offered now. Others, to ask for by name: { $others }.

read-result-action = Read page { $page } of the result
read-result-missing = This conversation has no such long result; call the tool itself.

delegate-action = Hand to a worker, with { $skills }: { $task }

conversation-unknown = There is no conversation named "{ $conversation }".

publisher-takes-no-reports = This build of Atlan takes no reports.
publisher-no-reply = That task has no reply to report.
publisher-unreachable = The report could not be sent; check the network, and try again.
