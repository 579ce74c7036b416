"""Standing rules, and the corrections that make them."""

from yukkai_tray.actions.base import Base
from yukkai_tray.base.errors import YukkaiError
from yukkai_tray.domain.items import Task
from yukkai_tray.domain.rules import MAX_RULES, Rule
from yukkai_tray.domain.sources import Role, Source
from yukkai_tray.domain.subjects import EventSubject
from yukkai_tray.wording.acts import Correction, rule_text
from yukkai_tray.wording.times import clip

_OPPOSITES = ({"block", "appointment"}, {"mine", "others"})


class RuleActions(Base):
    """The verbs that correct a guess for good. Settings, an alert and Tell Yukkai all use them."""

    def add_rule(self, rule: Rule) -> Rule:
        """It takes the place of any that says the same, or the opposite, of the same events."""
        rules = self.store.rules
        effects = next((pair for pair in _OPPOSITES if rule.effect in pair), {rule.effect})
        same = rule.by, rule.value.casefold(), rule.source
        with self.undoable(rule_text(rule)):
            rules.remove(
                it
                for it in rules.all()
                if it.effect in effects and (it.by, it.value.casefold(), it.source) == same
            )
            if len(rules.all()) >= MAX_RULES:
                raise YukkaiError(
                    f"There are {MAX_RULES} rules already, which is the limit. Remove one first."
                )
            rule = rules.add(rule)
        self.store.safeguard()
        return rule

    def remove_rule(self, rule_id: int) -> None:
        if not (found := [rule for rule in self.store.rules.all() if rule.id == rule_id]):
            raise YukkaiError(f"There is no rule {rule_id}. `yukkai rules` lists the ids.")
        with self.undoable(f"Removed the rule: {rule_text(found[0])}"):
            self.store.rules.remove(found)
        self.store.safeguard()

    def mutes_of(self, event: EventSubject) -> list[Rule]:
        from yukkai_tray.analysis.rules import applying

        item = Task(event.uid, event.title, event.path)
        source = Source(event.source, "calendar", self.clock.now())
        rules = applying(self.store.rules.all(), item, source, event.calendar)
        return [rule for rule in rules if rule.effect == "mute"]

    def correct(self, event: EventSubject, correction: Correction) -> None:
        from yukkai_tray.analysis.rules import series_of

        if correction in ("mine", "others"):
            self.set_role(event.source, event.calendar, "mine" if correction == "mine" else "others")
        elif correction == "unmute":
            with self.undoable(f"Reminding you of “{clip(event.title, 60)}” again"):
                self.store.rules.remove(self.mutes_of(event))
        elif event.repeats:
            self.add_rule(Rule(correction, "series", series_of(event.uid), event.title, event.source))
        else:
            self.add_rule(Rule(correction, "title", event.title.strip(), event.title, event.source))

    def set_role(self, source: str, calendar: str, role: Role) -> None:
        """Of one of a source's calendars."""
        self.add_rule(Rule(role, "calendar", calendar, calendar, source))
