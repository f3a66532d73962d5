"""Settings checked against a Pydantic model, with a refusal that names the key."""

import difflib
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from common.errors import InputError

Model = TypeVar("Model", bound=BaseModel)


def checked(model: type[Model], values: Any, source: object, within: tuple[str, ...] = ()) -> Model:
    """`within` names the table that holds the values."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, (*within, *first["loc"])))
        if first["type"] != "extra_forbidden":
            raise InputError(f"{source}: {name} cannot be {first['input']!r}. {first['msg']}.") from None
        table: Any = model
        for part in first["loc"][:-1]:
            table = table.model_fields[part].annotation
        nearest = difflib.get_close_matches(str(first["loc"][-1]), table.model_fields, n=1, cutoff=0)[0]
        raise InputError(f"{source}: there is no setting {name!r}. The nearest is {nearest!r}.") from None
