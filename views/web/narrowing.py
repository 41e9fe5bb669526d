"""What the API's calls share: the filters, and the refusal of other parameters."""

import inspect
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.dependencies.utils import get_flat_params

from kg.queries import Filters
from kg.views.web.filter_form import PARAMETERS, REPEATABLE, Form, check_names


def pairs_of(request: Request) -> list[tuple[str, str]]:
    return [pair for pair in request.query_params.multi_items() if pair[0] != "token"]


def form_of(request: Request, *own: str) -> Form:
    """`own` names the page's parameters that are no filters."""
    return Form.read(pairs_of(request), **{name: request.query_params.get(name, "") for name in own})


def refuse_unknown(request: Request) -> None:
    known = [parameter.alias for parameter in get_flat_params(request.scope["route"].dependant)]
    check_names([name for name, _ in pairs_of(request)], known)


def _filters(**given: str | list[str]) -> Filters:
    pairs = [(name, each) for name, value in given.items() for each in ([value] if isinstance(value, str) else value)]
    return Form.read(pairs).filters()


def _declared(name: str, help: str) -> inspect.Parameter:
    kind, default = (list[str], []) if name in REPEATABLE else (str, "")
    annotation = Annotated[kind, Query(description=help)]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


# FastAPI reads and documents the parameters by this.
vars(_filters)["__signature__"] = inspect.Signature([_declared(name, each.help) for name, each in PARAMETERS.items()])
Narrowing = Annotated[Filters, Depends(_filters)]
