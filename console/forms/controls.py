"""Turn a form into a control: find the entrants, and refuse what could not take effect."""

from collections.abc import Mapping
from contextlib import suppress

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.identity import Directory, find_entrant
from pairwatch.core.model import Entrant, Structure
from pairwatch.core.progress import latest_result, open_games
from pairwatch.daemon.outputs.status import EventStatus, RoundStage
from pairwatch.job.controls.references import reference, referred_to
from pairwatch.job.prepare import Job
from pairwatch.job.settings.controls import CONTROLS, Control
from pairwatch.job.settings.values import parsed

Fields = dict[str, str]


def next_open_round(status: EventStatus) -> int:
    """The first round whose pairing can still follow a change."""
    if current := status.shown or status.unplayable:
        return current.pairing.round + (current.stage is not RoundStage.DRAFT)
    return status.job.event.last_round + 1 if status.job else 1


def require_name(name: str) -> None:
    if name.isdecimal() or name.casefold() == "bye":
        raise InputError(f'"{name}" cannot be a name.', "Give the entrant's full name.")


class ControlForm:
    """Has one method for each form, under the name of its kind of control."""

    KINDS = ("withdrawn", "returned", "late_entries", "byes", "pinned", "bans", "postponed")

    def __init__(self, job: Job, form: Mapping[str, str]) -> None:
        self._job, self._event, self._directory = job, job.event, Directory(job.event)
        self._form = {key: " ".join(text.split()) for key, text in form.items() if text.strip()}

    def withdrawn(self) -> Fields:
        entrant, number = self.entrant("name"), self._round()
        played = (game for game in self._event.games if not game.is_open)
        own = (game.round for game in played if entrant.id in (game.home, game.away))
        if (last := max(own, default=0)) >= number:
            message = f"{entrant.name} has a result in round {last}."
            raise InputError(message, f"Withdraw them from round {last + 1}.")
        return {"name": self._reference(entrant), "round": str(number)}

    def returned(self) -> Fields:
        entrant, number = self.entrant("name"), self._round()
        if entrant.withdrawn_from is None:
            raise InputError(f"{entrant.name} is not withdrawn.")
        if number < (first := max(entrant.withdrawn_from, self._event.last_round + 1)):
            raise InputError(f"{entrant.name} cannot return before round {first}.")
        return {"name": self._reference(entrant), "round": str(number)}

    def late_entries(self) -> Fields:
        name, number = self._required("name", "Give the name."), self._round()
        require_name(name)
        if ";" in name:  # it parts the names in a ban, and the former names
            raise InputError("A name cannot have a semicolon.", "Leave it out.")
        # One whom the host's file lists, but never paired, may still need the missed rounds.
        playing = {side for game in self._event.games for side in (game.home, game.away)}
        if any(not playing or known.id in playing for known in self._directory.find(name)):
            remedy = "For a namesake, add an initial or a year to the name."
            raise InputError(f"{name} is already entered.", remedy)
        if number <= (begun := latest_result(self._event)) and not self._directory.find(name):
            raise InputError(f"Round {begun} has results.", f"Enter {name} from round {begun + 1}.")
        return {"name": name, "round": str(number), **self._given("rating", "club", "points")}

    def byes(self) -> Fields:
        entrant, text = self.entrant("name"), self._required("rounds", "Give the round.")
        rounds = parsed(CONTROLS["byes"].fields["rounds"], "the rounds", text)
        assert isinstance(rounds, tuple)
        self._require_planned(rounds[-1])
        paired = [game.round for game in self._event.games if entrant.id in (game.home, game.away)]
        paired += (bye.round for bye in self._event.allocated_byes if bye.entrant == entrant.id)
        if taken := sorted(set(paired).intersection(rounds)):
            message = f"{entrant.name} is already paired in round {taken[0]}, and that stands."
            raise InputError(message, "Choose a later round, or enter a forfeit.")
        return {"name": self._reference(entrant), "rounds": text, **self._given("kind")}

    def pinned(self) -> Fields:
        number, white = self._round(), self.entrant("white")
        if number <= self._event.last_round:
            raise InputError(f"Round {number} is already paired.", "Choose a later round.")
        fields = {"round": str(number), "white": self._reference(white), "black": "bye"}
        if self._form.get("black", "").casefold() == "bye":
            return fields
        black = self._other_entrant("black", white)
        for game in self._event.games if self._forbids_rematches() else ():
            if game.played and game.entrants == {white.id, black.id}:
                raise InputError(f"{white.name} and {black.name} met in round {game.round}.")
        return fields | {"black": self._reference(black)}

    def bans(self) -> Fields:
        rest = self._given("rounds", "soft")
        if "same" in self._form:
            if self._given("first", "second"):
                raise InputError("Give two names or what they share, but not both.")
            return self._given("same") | rest
        first = self.entrant("first")
        names = map(self._reference, (first, self._other_entrant("second", first)))
        return {"between": "; ".join(names), **rest}

    def postponed(self) -> Fields:
        entrant = self.entrant("name")
        own = [game for game in open_games(self._event) if entrant.id in (game.home, game.away)]
        if not own:
            raise InputError(f"{entrant.name} has no game that waits for its result.")
        game = min(own, key=lambda game: (game in self._job.provisional, game.round))
        white, black = (self._reference(self._event.by_id[id_]) for id_ in (game.home, game.away))
        return {"white": white, "black": black, "round": str(game.round)}

    def overlaps(self, new: Control, old: Control) -> bool:
        """Say whether two controls rule on the same thing, so that only one can hold."""
        if new.kind != old.kind or new.kind == "bans" or not self._people(new) & self._people(old):
            return False
        if new.kind == "byes":
            return bool({*new.fields["rounds"]} & {*old.fields["rounds"]})
        if new.kind == "withdrawn":  # unless the entrant has returned from that one
            (entrant,) = self._people(new)
            left = self._event.by_id[entrant].withdrawn_from
            return left is not None and old.fields.get("round", left) == left
        return new.kind == "late_entries" or new.fields["round"] == old.fields.get("round")

    def _people(self, control: Control) -> set[int]:
        found = set()
        for key in control.fields.keys() & {"name", "white", "black"}:
            with suppress(InputError):
                found.add(referred_to(self._directory, control.fields[key]).id)
        return found

    def entrant(self, key: str) -> Entrant:
        text = self._required(key, "Pick a name from the list.")
        if len(named := self._directory.find(text)) > 1:
            choices = " or ".join(f'"{self._reference(entrant)}"' for entrant in named)
            raise InputError(f'{len(named)} entrants are called "{text}".', f"Pick {choices}.")
        if named or text.endswith("]"):
            return referred_to(self._directory, text)
        return find_entrant(self._event, text)

    def _other_entrant(self, key: str, first: Entrant) -> Entrant:
        if (second := self.entrant(key)).id == first.id:
            raise InputError(f"{first.name} is named twice.", "Pick two different entrants.")
        return second

    def _reference(self, entrant: Entrant) -> str:
        return reference(self._directory, entrant)

    def _round(self) -> int:
        text = self._required("round", "Give the round.")
        number = parsed(CONTROLS["withdrawn"].fields["round"], "the round", text)
        assert isinstance(number, int)
        self._require_planned(number)
        return number

    def _require_planned(self, number: int) -> None:
        planned = self._event.planned_rounds
        if planned and number > planned and not self._job.settings.options.top_cut:
            raise InputError(f"There is no round {number}.", f"The last is round {planned}.")

    def _forbids_rematches(self) -> bool:
        with suppress(PairwatchError):
            is_swiss = self._job.structure() is Structure.SWISS
            return is_swiss and self._job.choice().system != "ladder"
        return False

    def _required(self, key: str, message: str) -> str:
        if key not in self._form:
            raise InputError(message)
        return self._form[key]

    def _given(self, *keys: str) -> Fields:
        return {key: self._form[key] for key in keys if key in self._form}
