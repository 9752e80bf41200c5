"""The engine. The names below are the protocol that a game is written against."""

from fracas.engine.actions import Action, Aim, AttackName, FighterName, Pair, WithAttack
from fracas.engine.delay import DELAYING, Delay, Resume
from fracas.engine.documents import oversized
from fracas.engine.durations import DAY, HOUR, MINUTE, WEEK, Seconds, duration
from fracas.engine.events import Modifier, Modifiers, Total, modifiers
from fracas.engine.game import Game, Initiative, staying_power
from fracas.engine.ledger import Change, LedgerRoll, LedgerTool, Venture
from fracas.engine.links import Link
from fracas.engine.model import Line, Model, Name
from fracas.engine.referee import ACTOR, TARGET, Question, Referee, Role
from fracas.engine.scene import AGAIN, Fighter, Scene, Turn
from fracas.engine.sheet import Named, Sheet, distinct, pick
from fracas.engine.shorthand import shorthand
from fracas.engine.space import FOOT, Area, Metres
from fracas.engine.status import ROUND_SECONDS, Meter, Moment, Ongoing, Span, Status
from fracas.engine.steps import AnyStep, Do, Effect, Step, Steps
from fracas.engine.tools import Imported, Importer, Report, Tool
from fracas.wording import counted

__all__ = [
    "ACTOR", "AGAIN", "DAY", "DELAYING", "FOOT", "HOUR", "MINUTE", "ROUND_SECONDS", "TARGET",
    "WEEK", "Action", "Aim", "AnyStep", "Area", "AttackName", "Change", "Delay", "Do", "Effect",
    "Fighter", "FighterName", "Game", "Imported", "Importer", "Initiative", "LedgerRoll",
    "LedgerTool", "Line", "Link", "Meter", "Metres", "Model", "Modifier", "Modifiers", "Moment",
    "Name", "Named", "Ongoing", "Pair", "Question", "Referee", "Report", "Resume", "Role", "Scene",
    "Seconds", "Sheet", "Span", "Status", "Step", "Steps", "Tool", "Total", "Turn", "Venture",
    "WithAttack", "counted", "distinct", "duration", "modifiers", "oversized", "pick", "shorthand",
    "staying_power",
]  # fmt: skip
