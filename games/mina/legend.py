"""The descriptions that the board shows when a piece is tapped."""

from games.kit import Action, Seat, counted, joined
from games.mina.actions import Accept, Build, BuildPad, Decline, Fund, Orbit, Propose
from games.mina.components import SAVE_EARTH, Advance, Makeup, ModuleKind
from games.mina.layout import fitted
from games.mina.loans import owner_of, price, rivals_modules
from games.mina.missions import Sum
from games.mina.projects import Project, benefit
from games.mina.state import AGENCIES, SEATS, Mission, State
from games.mina.station import MODULE_COSTS
from games.mina.turns import income

ABILITIES = (
    "It gets 1 extra RP a turn, which pays only for technology.",
    "Each RP that it puts into a technology brings a free token, unless that would put it in the lead.",
    "It starts with a launch pad.",
    "Its missions cost 1 RP less.",
)
MAKEUPS: dict[Makeup, str] = {
    "stone": "A stony asteroid.",
    "carbon": "A dark, carbon-rich asteroid.",
    "metal": "Probably a metal-rich asteroid.",
    "basalt": "A basaltic asteroid, of rock that was once molten.",
    "unknown": "What it is made of is uncertain.",
}
MODULES: dict[ModuleKind, str] = {
    "propulsion": "The engines: every mission needs one.",
    "cabin": "The crew's home: every mission needs one.",
    "prospecting": "The drills and instruments: every mission needs one.",
    "processing": "At the ISS it refines ore, adding 1 RP to each success of its owner's. It never flies.",
}
LEVELS = {
    "detection": "Asteroids detected each turn.",
    "opportunity": "Extra turns that a new asteroid stays in reach.",
    "cost": "Taken off the cost of every mission.",
    "risk": "Taken off the risk of every mission.",
    "extraction": "What a prospecting mission digs in a turn. Each unit is worth 1 RP.",
    "load": "The most that a prospecting mission can carry.",
    "staying": "Whether a prospecting mission may stay another turn to fill its hold.",
}
EFFECT_WORDS = {
    "detection": "detect",
    "opportunity": "reach",
    "cost": "cost",
    "risk": "risk",
    "extraction": "dig",
    "load": "load",
    "staying": "stay",
}


def effect(card: Advance) -> str:
    """Returns an advance's first effect, short enough to stand under its dial."""
    for name, amount in card.gives.items():
        size = "" if name == "staying" else f"{'−' if name in ('cost', 'risk') else '+'}{amount}"
        return EFFECT_WORDS[name] + size + ("…" if len(card.gives) > 1 else "")
    return ""


def working(figure: Sum) -> str:
    """Writes out a sum: "▲ risk 5 + capture 3 = 8"."""
    (first, start), *rest = figure.terms.items()
    terms = "".join(f" {'+' if amount > 0 else '−'} {name} {abs(amount)}" for name, amount in rest if amount)
    least = ", but at least" if sum(figure.terms.values()) < figure.floor else " ="
    return f"{first} {start}{terms}{least} {figure.total}" if terms else f"{first} {start}"


def agency(view: State, seat: Seat) -> str:
    own = view.agencies[seat]
    pad = "Each launch from its pad earns it 1 prestige." if own.pad else "It has no launch pad."
    return f"{AGENCIES[seat]}: {own.prestige} prestige, so {income(own.prestige)} RP a turn. {ABILITIES[seat]} {pad}"


def asteroid(view: State, name: str) -> str:
    card = view.components.asteroids[name]
    visitors = "".join(_visit(mission) for mission in view.missions if mission.asteroid == name)
    resources, turns = counted(card.resources, "resource"), counted(view.window[name], "turn")
    figures = f"risk {card.risk}, {resources}, in reach for {turns}"
    return f"{name}: {figures}.{visitors} {MAKEUPS[card.makeup]} {card.note}".strip()


def rescue(view: State, project: Project) -> str:
    assert project.threat
    turns = view.window[project.threat]
    danger = (
        f"hits Earth in {counted(turns, 'turn')}, and everyone loses, unless {project.cost} RP are raised"
        if view.has_time(turns)
        else f"will not arrive before the match ends, but can still be deflected for {project.cost} RP"
    )
    return (
        f"{project.threat} {danger}. Contributors share 20 prestige, and the largest gains 3 more. "
        f"{view.components.threats[project.threat].note}"
    )


def advance(view: State, name: str) -> str:
    card = view.components.advances[name]
    missing = [need for need in card.needs if need not in view.completed]
    if name in view.completed:
        driver = view.completed[name]
        status = "Complete. " if driver is None else f"Complete, driven by {AGENCIES[driver]}. "
    elif missing:
        status = f"Costs {card.cost} RP, after {joined(missing)}. "
    elif sum(view.funding.get(name, ())) >= card.cost:
        status = "Paid for. It takes effect at the end of this turn, after the missions. "
    else:
        status = f"Costs {card.cost} RP. "
    return f"{name}: {benefit(card)}. {status}{card.note}".strip()


def progress(project: Project) -> str:
    held = joined(f"{AGENCIES[seat]} {project.tokens[seat]}" for seat in SEATS if project.tokens[seat])
    return f"Tokens: {held}." if held else ""


def module(view: State, number: int) -> str:
    piece = view.modules[number]
    if piece.owner is None:
        return f"A {piece.kind} module: {MODULE_COSTS[piece.kind]} RP to build, 1 to launch. {MODULES[piece.kind]}"
    place = {"hand": "built, but still on the ground", "iss": "at the ISS", "away": "on a mission"}[piece.place]
    if turns := view.repairs_left(number):
        place = f"damaged, and out of use for {counted(turns, 'turn')}, this one included"
    terms = f" It is lent for {price(piece.terms.fee, piece.terms.share)}." if piece.terms else ""
    return f"{AGENCIES[piece.owner]}'s {piece.kind} module, {place}.{terms} {MODULES[piece.kind]}"


def purchase(action: Action) -> str:
    """Names one item of a basket in a few words."""
    match action:
        case Fund(project, rp):
            return f"{rp} RP for {fitted(project.removeprefix(SAVE_EARTH), 12)}"
        case Build(kind):
            return f"Build {kind}"
        case Orbit(kind):
            return f"Launch {kind}"
        case BuildPad():
            return "Build a pad"
        case Propose():
            return "Ask for a loan, answered after this"
        case Accept() | Decline():
            return "Answer a rival"
    return "New lending terms"


def prospects(view: State, seat: Seat, modules: list[int]) -> str:
    """Says what the seat has asked for these modules and been told, and at what price any of their kind is on offer."""
    verbs = {"open": "is asked", "accepted": "has agreed", "declined": "has declined"}
    news = [
        f"{AGENCIES[owner_of(view, each.module)]} {verbs[each.answer]} to lend for "
        f"{price(each.terms.fee, each.terms.share)}."
        for each in view.proposals
        if each.leader == seat and each.module in modules
    ]
    theirs = (view.modules[number] for number in rivals_modules(view, seat))
    offers = [
        f"{AGENCIES[each.owner]}'s for {price(each.terms.fee, each.terms.share)}"
        for each in theirs
        if each.kind == view.modules[modules[0]].kind and each.terms and each.owner is not None
    ]
    if offers:
        news.append(f"On offer to all, unless withdrawn or taken first: {'; '.join(offers)}.")
    return " ".join(news)


def _visit(mission: Mission) -> str:
    cargo = f", with {mission.cargo} loaded" if mission.cargo else ""
    return f" {AGENCIES[mission.leader]} is on a {mission.kind} mission here{cargo}."
