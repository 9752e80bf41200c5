"""Where each thing lies in the one array of words, `m`, that the kernel works on.

The tables run from address 0 up and a worker's own memory lies below 0, so that one base register
serves every access.
"""

from fracas.dice import MAX_DEPTH as MAX_DEPTH
from fracas.engine.rules.enumeration import MARGIN as MARGIN
from fracas.forecast.playout import TURNS_PER_ROUND as TURNS_PER_ROUND
from fracas.tactics.choosing import MAX_ACTIONS as MAX_ACTIONS

# The tables. These are the offsets within each kind of record.

# A slot holds the rows of one stage on one or two kinds of fighter. The kernel keeps in it what
# its composed lists depend on: for each fighter, the bits under MASK, and a counter (under POOL)
# that counts no higher than CAP.
MASK, POOL, CAP = range(3)
TARGET_PART, ROOT, SLOT_KINDS = 3, 6, 7
SLOT = 8

# A node of a slot's tree. A child is a node, 0 if missing, or minus a row.
NODE_OF, NODE_MASK, NODE_LOW, NODE_HIGH, NODE_YES, NODE_NO = range(6)
OF_ACTOR, OF_TARGET, OF_TIES = range(3)

# A row. A CHANGE has an outcome, then the slots that follow it. VALUES has (chance, value) pairs;
# CHANCE and CHOICE, which is followed by the target's choice, have (chance, slot) pairs.
FORM, LENGTH, ITEMS = range(3)
REFUSAL, CHANGE, VALUES, CHANCE, CHOICE = range(5)

# An outcome: what is added to each word, or in ACTOR_DELTA, a worth or an initiative score.
# NEW_TIES is 0 for no change, or else one more than the ties.
WEIGHT, ACTOR_DELTA, TARGET_DELTA, NEW_TIES, TURN, ONWARD, OUTCOME = range(7)
LOSE, AGAIN = 1, 2
TIE_BITS = 16

# A composed list: its running chances as LIMITS, in blocks of 8, and at FIRST, its outcomes.
# TOUCHES has the actor's bits that it may change.
COUNT, REFUSED, TOUCHES, FIRST, LIMITS = range(5)

# A kind of fighter: its own slots, a few words, then its plans. A directory is a slot for each
# kind of target, and a last for no target.
START, END, WHILE_OUT, START_AGAIN, END_AGAIN, END_ROUND, WORTH, INITIATIVE = range(0, 64, SLOT)
TEND_START, TEND_END, TEND_OUT, SMART, DANGER, ALLEGIANCE = range(64, 70)
CHOICES, ATTACKS = 70, 73  # what its choices, and its plain attacks, depend on: MASK, POOL and CAP
FIRST_WORD, OVERFLOWS, POOL_BITS, HAS_PLAIN_PLAN, PLAN_COUNT, PLANS = range(76, 82)
DIRECTORY, SPEND, AIM, FEWEST, MOST, PLAN = range(6)
AIM_SELF, AIM_FOE, AIM_ALLY, AIM_LINKED = range(4)

# The header. From KINDS on, each is the address of a list.
FIGHTERS, SIDES, GROUPS, ROLLED, REROLL_TIES, EACH_ROUND, ENDS_ROUNDS, REACHES_OUT = range(8)
ALONE, FIRST_TURNS, KINDS, PLACES, GROUPS_OF, FIRST_TIES, FIRST_ORDER, FIRST_QUEUE = range(8, 16)
HEADER = 16

# A worker's memory, downwards: registers, lists with a word per fighter, the express lanes' states,
# three memos, the lanes' cells, room for composing, the heap of composed lists, and the lists
# whose addresses are in TIES, FOES, QUEUE and LANES_AT.
IDLE = -64  # a composed list that does nothing, for when a row is missing
FAULT, FAULT_ADDRESS, FAULT_ACTOR, FAULT_TARGET, FAULT_TIES = range(-24, -19)
STREAM, STOP, SIDES_STANDING, ROUND, MAX_ROUNDS, NEXT, QUEUED, USUAL_ROUND = range(-19, -11)
TIES, FOES, QUEUE, HEAP_USED, LISTS, FRAMES, BUILT, COMPOSER, STATES_USED, LANES_AT = range(-11, -1)
MISSING, OVERFLOW, FULL, TOO_LONG = range(1, 5)
_LIST = 520  # more than there can be fighters, and no power of two, to spread over the cache
(
    WORD, WATCHED, DEGREE, KIND, PLACE, SIDE, FOE_COUNT, STANDING, ORDER, DOWN, DROPS, RETIRED,
    LEADER, SCORE, RANKED, DEPTH, EDGE, LISTED, PICKS, CHOSEN, OWN_GAIN, TARGET_GAIN, RUNNING,
    FIRST_STATE, RESTING,
) = range(IDLE - _LIST, IDLE - 26 * _LIST, -_LIST)  # fmt: skip
PARTNERS = RESTING - 8 * _LIST  # for each fighter, 8 words with a bit for each that it is tied to
LIST_MEMO_BITS, GAIN_MEMO_BITS, CHOICE_MEMO_BITS, STATE_BITS = 20, 18, 19, 12
LANES, LANE_WORDS, LANE_SPARE = 8, 9, 8  # a lane takes so many words a fighter, and a few more
STATES, MANNERS = 1 << STATE_BITS, 48
STATE_KIND, STATE_WORD, STATE_NEXT, STATE_CELLS, MANNER_KEYS = range(-24576, -65536, -8200)
LIST_MEMO = -65536 - (1 << LIST_MEMO_BITS)
GAIN_MEMO = LIST_MEMO - (1 << GAIN_MEMO_BITS)
CHOICE_MEMO = GAIN_MEMO - (1 << CHOICE_MEMO_BITS)
REMEMBERED = CHOICE_MEMO  # from here up, all is zeroed when the kernel must forget
CELLS = REMEMBERED - 8 * STATES * MANNERS
MAX_FRAMES = MAX_OUTCOMES = 4096
STACK = CELLS - 4 * MAX_FRAMES
DRAFT = STACK - OUTCOME * MAX_OUTCOMES
EARLIER = DRAFT - OUTCOME * MAX_OUTCOMES
HEAP_WORDS = 1 << 22
HEAP = EARLIER - HEAP_WORDS

# An entry of the queue is a fighter, plus what sort of turn it is.
FIGHTER_BITS = 0xFFFF
UNDER_WAY, ANOTHER_GO = 1 << 16, 1 << 17

OUT = 1 << 62
"""Set in the word of a fighter who is out."""
LOOK_AHEAD = 256


def own_words(fighters: int, sides: int) -> int:
    """How far below 0 a worker's memory reaches."""
    return -HEAP + (fighters + 8) * (fighters + sides + TURNS_PER_ROUND + LANES * LANE_WORDS)
