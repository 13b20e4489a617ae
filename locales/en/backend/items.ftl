memory-automatic-off = Not saved, since automatic memory is off. Ask me to remember it if you want it kept.
memory-save-action = Remember "{ $fact }"
memory-replace-action = Remember "{ $fact }" in place of "{ $old }"
memory-already-saved = Already remembered: { $fact }
memory-part-unclear = I cannot tell which part of "{ $old }" is to change, so it was left as it is. Say the whole fact anew.
memory-replaces = { " " }(It replaces: { $old })
memory-save-result = Remembered: { $fact }{ $note }
memory-older-stays =
    { $said }
    "{ $old }" is still remembered too. If it no longer holds, have me forget it.
memory-search-action = Search what is remembered
memory-empty = Nothing is remembered yet.
memory-no-match =
    No fact has those words. All that is remembered:
    { $all }
memory-forget-action = Forget "{ $text }", and erase it from the messages that stated or recalled it
memory-forget-result = Forgotten.

memo-add-action = Save the memo "{ $text }"
memo-add-result = Saved the memo "{ $shown }".
memo-search-action = Search the memos
memo-no-match = No memo was found.
memo-append-action = Add "{ $more }" to the memo "{ $shown }"
memo-update-action = Change the memo "{ $shown }" to "{ $text }"
memo-update-result = The memo now reads "{ $shown }".
memo-only-a-part = "{ $text }" would replace all of the memo "{ $shown }", so nothing was changed; give its whole new text, or edit it in Memos.
memo-part-unclear = "{ $part }" is not just one part of the memo "{ $shown }", so nothing was changed; edit it in Memos.
memo-remove-action = Delete the memo "{ $shown }"
memo-remove-result = Deleted the memo "{ $shown }".

todo-remove-action = Delete { $shown }
todo-list-empty = Nothing is on { $title }.
todo-clear-action = Clear { $title } ({ $count }): { $shown }
todo-remove-result = Deleted "{ $shown }".
todo-default-list = the to-do list
todo-named-list = the { $list } list
todo-too-many = At most { $limit } items can be named at once.
todo-add-action = Add to { $title }: { $items }
todo-add-result = Added to { $title }: { $items }.
todo-already-there = Already on { $title }: { $items }.
todo-list-action = Read the lists
todo-done-action = Tick off { $shown }
todo-done-result = Ticked off "{ $shown }".

recall-action = Search what is saved, and the calendar, for "{ $query }"
recall-no-match = Nothing saved is about that.
recall-unsupported = These items cannot be searched by meaning; search by words instead.
recall-partly-by-words = { $unread } items were searched by their words alone; search again to cover more.
recall-without-calendar = The calendar could not be read, and was not searched.
todo-clear-has-exception = Clearing { $title } would also take what you want to keep, so nothing was changed; name the items to delete.
todo-ticked-are-off = Ticked items are off { $title } already, so nothing was deleted. To delete the open ones, ask to clear the list.
