"""A reading that the table does not settle, with the options that would."""

from typing import NamedTuple, cast

from lstsq.core.errors import InputError
from lstsq.core.messages import message


class Answer(NamedTuple):
    """`label` is a key of `tables.answers`. The value is as `read_table` takes it."""

    label: str
    option: str
    value: object


class Doubt(InputError):
    """Its message names each answer as an option of `read_table`. A page shows the `question`, and buttons."""

    @classmethod
    def of(cls, key: str, *answers: Answer, **values: object) -> "Doubt":
        return cls(f"tables.{key}", **{"option": answers[0].option, "answers": answers, **values})

    @property
    def answers(self) -> tuple[Answer, ...]:
        return cast("tuple[Answer, ...]", self.values["answers"])

    def question(self, language: str) -> str:
        return super().text(language)

    def label(self, answer: Answer, language: str) -> str:
        return message(language, f"tables.answers.{answer.label}", **self.values, value=answer.value)

    def text(self, language: str) -> str:
        options = (f"{self.label(own, language)}: {own.option}={brief(repr(own.value), 100)}" for own in self.answers)
        return message(language, "tables.options", question=self.question(language), options="; ".join(options))


def brief(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
