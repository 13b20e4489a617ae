memory-automatic-off = 自动记忆已关闭，因此没有保存。如需保存，请让我记住它。
memory-save-action = 记住“{ $fact }”
memory-replace-action = 记住“{ $fact }”，取代“{ $old }”
memory-already-saved = 已经记得：{ $fact }
memory-part-unclear = 不确定要修改“{ $old }”的哪一部分，因此保持原样。请把整句话重新说一遍。
memory-replaces = （取代了：{ $old }）
memory-save-result = 已记住：{ $fact }{ $note }
memory-older-stays =
    { $said }
    我还记着“{ $old }”。如果它已不成立，可以让我忘掉。
memory-search-action = 查找记忆
memory-empty = 还没有记住任何事。
memory-no-match =
    没有含这些词的记忆。全部记忆：
    { $all }
memory-forget-action = 忘掉“{ $text }”，并从提到或引用过它的消息中抹去
memory-forget-result = 已忘掉。

memo-add-action = 保存备忘“{ $text }”
memo-add-result = 已保存备忘“{ $shown }”。
memo-search-action = 查找备忘
memo-no-match = 没有找到备忘。
memo-append-action = 在备忘“{ $shown }”后加上“{ $more }”
memo-update-action = 把备忘“{ $shown }”改为“{ $text }”
memo-update-result = 备忘已改为“{ $shown }”。
memo-only-a-part = “{ $text }”会取代备忘“{ $shown }”的全部内容，因此未做更改。请给出完整的新内容，或到备忘录中编辑。
memo-part-unclear = “{ $part }”不是备忘“{ $shown }”中单独的一项，因此未做更改。请到备忘录中编辑。
memo-remove-action = 删除备忘“{ $shown }”
memo-remove-result = 已删除备忘“{ $shown }”。

todo-remove-action = 删除 { $shown }
todo-list-empty = { $title }是空的。
todo-clear-action = 清空{ $title }（{ $count } 项）：{ $shown }
todo-remove-result = 已删除“{ $shown }”。
todo-default-list = 待办清单
todo-named-list = { $list }清单
todo-too-many = 一次最多处理 { $limit } 项。
todo-add-action = 添加到{ $title }：{ $items }
todo-add-result = 已添加到{ $title }：{ $items }。
todo-already-there = { $title }里已经有：{ $items }。
todo-list-action = 查看清单
todo-done-action = 完成 { $shown }
todo-done-result = 已完成“{ $shown }”。

recall-action = 在已保存的内容和日历中查找“{ $query }”
recall-no-match = 没有找到相关的内容。
recall-unsupported = 这些内容无法按含义查找，请改按字面查找。
recall-partly-by-words = 还有 { $unread } 条只按字面查找过，再查一次可覆盖更多。
recall-without-calendar = 无法读取日历，未在其中查找。
todo-clear-has-exception = 清空{ $title }会把要保留的也删掉，因此未做更改。请说出要删除的项目。
todo-ticked-are-off = 已勾掉的条目已经不在{ $title }上，因此没有删除任何内容。如需删除未完成的条目，请说清空清单。
