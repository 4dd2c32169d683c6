"""Remedies as a terminal offers them: a command or a flag to type. A game registers those of its own."""

from functools import singledispatch

from assistant.journal.refusal import Refusal
from assistant.journal.remedies import ChangeSetUp, Choose, DropLine, EditLine, Force, OtherGame, Remedy, See
from assistant.language import _, ngettext


def hints(refusal: Refusal) -> list[str]:
    told = [line for remedy in refusal.remedies if (line := hint(remedy))]
    if lines := refusal.lines:
        return [
            ngettext('In "log", that is line {lines}.', 'In "log", those are lines {lines}.', len(lines), lines=lines),
            *told,
        ]
    return told


@singledispatch
def hint(remedy: Remedy) -> str:
    match remedy:
        case Choose(option, value):
            flag = f"--{option} {value}".strip()
            return _("The option for that is {option}.", option=flag)
        case See(view):
            return _('See "{command}".', command=view)
        case EditLine(None):
            return _('To correct an entry, use "edit" or "undo".')
        case EditLine(line):
            return _('To change that line, use "edit {line}".', line=line)
        case DropLine(None):
            return _('To remove a line, use "drop".')
        case DropLine(line):
            return _('To remove that line, use "drop {line}".', line=line)
        case Force(line):
            return _("To make the change anyway, and mend line {line} next, add --force.", line=line)
        case ChangeSetUp(example):
            return _('Add a line such as "{example}".', example=example)
        case OtherGame(game):
            return _('Use the "{game}" commands.', game=game)
    return ""
