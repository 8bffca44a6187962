"""Joining a definition and an algorithm into one word."""

from collections.abc import Callable, Iterator
from functools import cache, partial, wraps
from inspect import Parameter, signature
from typing import Any, Protocol, TypeVar, overload

from upton.solver.language.errors import Misuse
from upton.solver.language.scene import current_scene
from upton.solver.language.sets import Node
from upton.solver.language.values import SORTS, Reason, Value, apply

V = TypeVar("V", bound=Value, covariant=True)
R = TypeVar("R", covariant=True)


class Concept(Protocol[V, R]):
    @overload
    def __call__(self, first: Value, /, *arguments: Any, **options: Any) -> V: ...
    @overload
    def __call__(self, *arguments: Any, **options: Any) -> R: ...


def concept(
    result: type[V],
    definition: Callable[..., Any],
    algorithm: Callable[..., R],
    *,
    in_claims: Callable[..., R] | None = None,
    why: Callable[..., Reason | None] | None = None,
) -> Concept[V, R]:
    """A function that is `algorithm` on concrete graphs, and a word of the language in a claim.

    The annotations of `definition` say what each positional argument must be; keyword-only
    arguments are plain Python values. In a claim a word has a value for every argument, so where
    `algorithm` may raise, `in_claims` gives that value. `why` explains a concrete result.
    """

    @cache
    def sorts() -> list[type[Value]]:
        parameters = signature(definition).parameters.values()
        return [SORTS[p.annotation] for p in parameters if p.kind is not Parameter.KEYWORD_ONLY]

    interface = cache(lambda: signature(algorithm))

    def concretely(function: Callable[..., Any], options: dict[str, Any], *contents: Any) -> Any:
        pairs = zip(sorts(), contents, strict=True)
        return function(*(next(iter(x)) if sort is Node else x for sort, x in pairs), **options)

    @wraps(algorithm)
    def word(*arguments: Any, **keywords: Any) -> Any:
        for argument in (*arguments, *keywords.values()) if keywords else arguments:
            if isinstance(argument, Value):
                break
        else:
            return algorithm(*arguments, **keywords)
        call = interface().bind(*arguments, **keywords)
        options = call.kwargs
        call.apply_defaults()
        parts = [sort._take(x) for sort, x in zip(sorts(), call.args, strict=True)]
        options = {name: value for name, value in options.items() if name in call.kwargs}
        for name, value in options.items():
            if isinstance(value, Iterator):
                raise Misuse(f"`{name}` is read many times, so it takes a tuple and no iterator")
        faster = current_scene().shortcuts.get(word)
        if faster and all(map(isinstance, parts, faster.sorts())):
            return faster(*parts, **options)
        spelt = ["{}"] * len(parts) + [_literal(f"{k}={v!r}") for k, v in options.items()]
        return apply(
            result,
            f"{definition.__name__}({', '.join(spelt)})",
            partial(definition, **options),
            partial(concretely, in_claims or algorithm, options),
            *parts,
            why=why and partial(concretely, why, options),
        )

    vars(word)["sorts"] = sorts
    return word


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
