menu-open = Menu
menu-new-chat = New conversation
menu-conversations = Conversations
menu-none = No conversations yet.
menu-untitled = Untitled
menu-options = Options for { $title }
menu-title = Title
menu-rename = Rename
menu-confirm-delete = Delete this conversation? This cannot be undone.
menu-export = Export as Markdown
menu-ages-today = Today
menu-ages-yesterday = Yesterday
menu-ages-week = Past week
menu-ages-older = Earlier

welcome-title = What can I do for you?
welcome-body = You see every step, and can stop me.
welcome-set-up = Set up a model
welcome-no-model = Most errands work without one. It adds chat, drafting, answers from files and pages, and MCP tools.
welcome-suggestions-calculator = What is 18% of 240?
welcome-suggestions-partly = What is the weather in Tokyo tomorrow?
welcome-suggestions-calendar = What is on my calendar today?
welcome-suggestions-todo = Add milk and eggs to my shopping list

composer-request = Ask Atlan
composer-answer = Your answer
composer-send = Send
composer-stop = Stop
composer-detach = Remove { $name }
composer-too-large = { $name } is over 20 MB. Attach a smaller file.
composer-too-many = A request takes at most { $limit } attachments. Left out: { $names }
composer-attach = Attach
composer-camera = Camera
composer-photos = Photos
composer-files = Files
composer-attach-help = Pictures, PDFs and text, up to 20 MB each. A photo's location never leaves this device.
composer-about-files = What should I do with it?
composer-outside = This text came from outside Atlan. Read it before you send it.

turn-earlier = Show earlier
turn-latest = Go to the latest
turn-thinking = Thinking…
turn-waiting-for = Waiting for { $model }
turn-waited = { $time } so far. Some models think for minutes.
turn-go-on-locally = Continue on this device
turn-stopping = Stopping…
turn-stopped = Stopped.
turn-plan = Plan
turn-choices = Choose what you meant
turn-steps =
    { $count ->
        [one] { $count } step
       *[other] { $count } steps
    }
turn-calling = Calling “{ SKILL($skill) }”…
turn-arguments = Arguments
turn-result = Result
turn-remembered = Remembered: { $fact }
turn-interrupted = This task was interrupted.
turn-discard = Discard
turn-edit = Edit and resend
turn-copy = Copy
turn-copied = Copied.
turn-tokens = { $input } tokens in ({ $cached } cached), { $output } out
turn-resume = Continue the interrupted task
turn-details = Model, time and tokens
turn-retry = Try again
turn-request = Your request
turn-edit-help = It starts a new task. What was already done stays done.
turn-edited = Edited by you
turn-outside = Outside text
turn-scheduled = Routine
turn-limited =
    { $count ->
        [0] May use only: no skills
       *[other] May use only: { $skills }
    }
turn-earlier-steps = Show earlier steps ({ $count })
turn-took = took { $time }
turn-no-model = No model has worked on this.
turn-replayed = A saved recipe chose the presses, with no model.
recipe-offer = Save as a recipe
recipe-offer-help = A recipe repeats these steps with no model. To run it, say “run the recipe” and its name.
turn-show-image = Show image from { $host }
turn-remote = Remote model: { $model }
turn-undone = Undone since: { $action }
turn-cut-off = This reply was cut off at the model's limit.
turn-waits-elsewhere = A task is waiting for you.

report-title = Report this reply
report-contents = Atlan's publisher gets the reply below, the model's name, your reason and Atlan's version. Your request is not sent, nor anything else.
report-model = Model: { $name }
report-reason = What is wrong with it?
report-send = Send the report
report-sent = The report is sent.

status-running = Running
status-waiting = Waiting for you
status-paused = Not finished
status-stopped = Stopped
status-looked = Looked for it by its words
status-ok = Done
status-error = Failed
status-denied = Not allowed
status-timeout = Timed out
status-unknown = Outcome unknown

tier-instant = Instant
tier-local = On this device
tier-remote = Remote

why-chosen = You chose this model.
why-only-model = It is the only model set up.
why-simple = The request is simple.
why-complex = The request needs a larger model.
why-offline = There is no network.
why-private-data = Private data stays on this device.
why-fallback = The first choice did not answer.
why-strained = The device is hot or low on battery.

approval-title = Allow this?
approval-reason = Reason: { $reason }
approval-once = Allow once
approval-always = Always
approval-deny = Deny
approval-outside-text = This conversation holds text that others may have written, such as calendar entries or a web page. It may have steered this action. Check it with care.
approval-unknown-outcome = An earlier attempt was cut short and may already have done this.
approval-review = Apply the change
approval-edit-help = Atlan checks the changed action afresh, and asks again if it needs your approval.
approval-formats-number = A number.
approval-formats-lines = One on each line.
approval-formats-json = As JSON.

guess-title = Is this right?
guess-once = Yes
guess-deny = No
guess-about-item = Check that this is the one you mean.
guess-about-left-out = These words are not kept: { $words }
guess-about-half-of-day = You did not say morning or evening.
guess-about-day = You did not name the day.
guess-about-time = Check the time, and how it repeats.
guess-about-list = You did not name a list.
guess-about-entries = Check where one item ends and the next begins.
guess-about-fact = This is kept beside what you just told me.
guess-about-wording = Check that the text says all that it should.
guess-about-reading = Check that this is what you asked for, with nothing missing.
guess-other-half-of-day = Make it { $other }
guess-other-day = Make it { $other }
guess-other-list = Use the { $other } list
guess-other-fact = Replace "{ $other }"

system-prompt-title = Permission needed
system-prompt-once = Continue
system-prompt-deny = Not now

voice-title = Voice input
voice-start = Dictate: tap, or hold while you talk
voice-finish = Finish dictating
voice-listening = Listening… You can edit the text before you send it.
voice-transcribing = Writing it down…
voice-nothing = No speech was heard.
voice-why = Atlan needs the microphone to turn your speech into text. It listens only when you ask it to. The system may ask for your permission next.
voice-ready = Voice input is ready.
voice-no-recogniser = This device has no speech recogniser that Atlan can use.
voice-system-failed = The system's speech recogniser failed.
voice-not-installed = Voice input is set to Whisper, which is not installed.
voice-offer = Download Whisper once, and your speech becomes text here, also offline.
voice-use-system = Use the system's recogniser
voice-by-whisper = The recording stays on this device.
voice-by-system = The system's speech service does the recognition, and may use its maker's servers.
voice-speak = Read aloud
voice-hush = Stop reading
