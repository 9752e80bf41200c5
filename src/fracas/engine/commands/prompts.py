"""Carrying a command out as far as its answers go, and taking it up again."""

from collections.abc import Sequence
from dataclasses import dataclass

from fracas.dice import parse_faces
from fracas.engine.commands import grammar
from fracas.engine.commands.words import Words
from fracas.engine.events import Event
from fracas.engine.fight import ROLL, Answer, Fight, Pending, Prompt
from fracas.engine.play import Play, Policies, own_habits
from fracas.engine.turns import begin
from fracas.engine.umpire import Umpire, UnansweredError
from fracas.errors import CommandError, DiceError
from fracas.names import choose

BEGIN = ""
"""The command that rolls initiative and starts the first turn. Nobody types it."""


@dataclass(frozen=True)
class Manner:
    """How a command gets what its text does not say."""

    dice: Sequence[int] | None = None
    """Real faces for its rolls."""
    spare_dice: bool = False
    """True if later commands will use the faces left over."""
    ask: bool = False
    """Whether fighters with no `prompts` setting are asked."""
    policies: Policies = own_habits


@dataclass(frozen=True)
class Result:
    fight: Fight
    events: tuple[Event, ...]
    spare: tuple[int, ...] = ()


def carry_out(fight: Fight, command: str, manner: Manner) -> Result:
    """The fight after a command or an answer. An error leaves nothing changed."""
    pending = fight.pending
    if grammar.first_word(command) != "answer":
        if pending is not None:
            prompt = pending.prompt
            raise CommandError(
                f"{prompt.who} must answer first: {prompt.question.rstrip('.?')}. "
                f"Say `answer {'FACES' if prompt.dice else prompt.default}`, or `undo`."
            )
        return _attempt(fight, command, (), 0, manner, manner.dice)
    if pending is None:
        raise CommandError("There is no prompt to answer.")
    dice = manner.dice
    if pending.dice:
        dice = (*pending.dice, *(dice or ()))
    answers = pending.answers
    if Words(command).peek(1) or not (pending.prompt.dice and dice):
        answers = (*answers, read_answer(pending.prompt, command))
    return _attempt(fight.but(pending=None), pending.command, answers, pending.told, manner, dice)


def read_answer(prompt: Prompt, command: str) -> Answer:
    """What an `answer` command says to this prompt."""
    words = Words(command)
    words.take("answer")
    if prompt.dice is None:
        chosen = words.known_name(prompt.choices)
        if chosen is None or words:
            typed = " ".join(filter(None, [chosen, words.rest(f"one of: {_listed(prompt)}")]))
            chosen = choose("answer", typed, prompt.choices)
        return Answer(choice=chosen, real=True)
    typed_faces, modifier = [], 0
    while word := words.peek():
        if word.signed:
            modifier += words.number("a modifier")
        else:
            typed_faces.append(words.take("").text)
    if [face.casefold() for face in typed_faces] == [ROLL]:
        return Answer(choice=ROLL, modifier=modifier)
    if not typed_faces:
        raise CommandError(f"{prompt.question}, and say `answer FACES`; or say `answer {ROLL}`.")
    return Answer(faces=parse_faces(" ".join(typed_faces)), real=True, modifier=modifier)


def _listed(prompt: Prompt) -> str:
    return ", ".join(prompt.choices)


def _attempt(
    fight: Fight,
    command: str,
    answers: tuple[Answer, ...],
    told: int,
    manner: Manner,
    dice: Sequence[int] | None,
) -> Result:
    umpire = Umpire(f"{fight.seed}/{fight.commands}", answers, dice, manner.ask)
    play = Play(fight, umpire, manner.policies)
    try:
        if command == BEGIN:
            begin(play)
        else:
            grammar.run(play, command)
    except UnansweredError as stop:
        spare = tuple(umpire.dice or ())
        kept = () if manner.spare_dice else spare
        pending = Pending(command, stop.prompt, tuple(umpire.answers), len(umpire.events), kept)
        return Result(fight.but(pending=pending), umpire.news(told), spare)
    if umpire.dice and not manner.spare_dice:
        raise too_many(umpire.dice)
    _call_the_fight(play, was_decided=fight.decided and command != BEGIN)
    play.update(commands=fight.commands + 1)
    return Result(play.fight, umpire.news(told), tuple(umpire.dice or ()))


def too_many(spare: Sequence[int]) -> DiceError:
    listed = " ".join(map(str, spare[:10])) + " …" * (len(spare) > 10)
    return DiceError(f"Too many dice: no roll needed {listed}. Give only the dice that are rolled.")


def _call_the_fight(play: Play, was_decided: bool) -> None:
    if not play.fight.decided:
        play.update(playing_on=False)
    elif not was_decided:
        play.log(Event(kind="end", result=play.fight.winner or ""))
