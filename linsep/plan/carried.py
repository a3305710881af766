"""Classes that no other process can import: those of a notebook, of `__main__` or of a function.

Each becomes an ordinary plug-in file that holds it pickled by value, with the functions and
globals that it uses. So it is hashed, sent to workers and kept with the run like any other.
"""

import base64
import dis
import io
import sys
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from linsep.common.errors import InputError
from linsep.plan.plugins import Plugin

_MODULE = '''"""{name}, pickled by value by linsep, since it was not defined in a module."""

import base64
import pickle
import sys

if False:  # what it depends on
    pass
{needs}

if sys.version_info[:2] != {python}:
    raise ImportError("{name} was saved by Python {python[0]}.{python[1]}, and needs that version")

{name} = pickle.loads(base64.b64decode("""
{pickled}"""))
'''


def name_of(value: Any) -> str:
    """What a config would call a class or a function. Any other object is called `value`."""
    is_named = isinstance(value, type | FunctionType) and value.__name__.isidentifier()
    name = value.__name__ if is_named else "value"
    if is_named and _is_importable(value):
        return f"{value.__module__}:{name}"
    plugin = Plugin.read(Path.cwd(), f"carried_{name}.py", _module_holding(value, name))
    plugin.write(plugin.unpacked)
    return f"{(plugin.unpacked / plugin.entry).absolute()}:{name}"


def _is_importable(value: Any) -> bool:
    module = sys.modules.get(value.__module__)
    is_file = value.__module__ != "__main__" and getattr(module, "__spec__", None) is not None
    return is_file and getattr(module, value.__name__, None) is value


def _module_holding(value: Any, name: str) -> str:
    pickler = _Pickler(pickled := io.BytesIO())
    try:
        pickler.dump(value)
    except Exception as error:
        raise InputError(
            f"{name} cannot be sent to the workers: {error}. It uses a global or an attribute "
            "that cannot be pickled. Create that inside `fit`, or move the class to a .py file."
        ) from None
    return _MODULE.format(
        name=name,
        needs="\n".join(f"    {line}" for line in sorted(pickler.imports)),
        python=sys.version_info[:2],
        pickled=base64.encodebytes(pickled.getvalue()).decode(),
    )


class _Pickler(cloudpickle.Pickler):
    """Gives the same bytes in every session, and notes what is pickled by reference."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()  # as lines of Python

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            for step in dis.get_instructions(value):
                if step.opname == "IMPORT_NAME":
                    self._note_import(step.argval)
            # A notebook's cells get new file names in each session.
            return self.dispatch_table[CodeType](value.replace(co_filename="<carried>"))
        reduced = super().reducer_override(value)
        if isinstance(value, ModuleType):
            self._note_import(value.__name__)
        elif reduced is NotImplemented:
            self._note_import(getattr(value, "__module__", None))
        elif isinstance(value, type) and len(reduced) > 2:
            # With its random tracking id, loading it here would overwrite the user's own class.
            make, (*arguments, _, extra), (attributes, slots), *rest = reduced
            attributes.pop("__slotnames__", None)  # which copying an instance leaves behind
            return make, (*arguments, None, extra), (attributes, slots), *rest
        return reduced

    def _note_import(self, module: object) -> None:
        if not isinstance(module, str) or not all(map(str.isidentifier, module.split("."))):
            return
        if module == "linsep":
            self.imports.add("from linsep import *")
        elif module.partition(".")[0] not in ("__main__", "cloudpickle"):
            self.imports.add(f"import {module}")
