"""Getting the solver out of a student's file, without running the demos around it."""

import __future__

import ast
import builtins
import json
import linecache
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from .._errors import HanoiError
from .record import printable
from .recorder import record
from .sources import decode

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?[%!].*|\?.+|[\w.]+\?+ *)$")
_SOLVER_NAME = re.compile(r"(?i)hano[iï]|tower|solve|toh|turm|torre")
_BYSTANDER_NAME = re.compile(
    r"(?i)^(main|test|demo|check|verify|run|print|show|display|draw)|count|valid"
)


class UnreadableError(Exception):
    """There is nothing to grade in the file. The message says why."""


@dataclass
class Submission:
    path: Path
    cells: list[tuple[str, ast.Module]]  # each under the file name that its code carries
    syntax_error: str | None

    @classmethod
    def read(cls, path: Path) -> "Submission":
        try:
            sources = [decode(path.read_bytes())]
            if path.suffix.lower() == ".ipynb":
                sources = [
                    "".join(c["source"])
                    for c in json.loads(sources[0])["cells"]
                    if c["cell_type"] == "code"
                ]
        except (OSError, HanoiError) as error:
            raise UnreadableError(
                f"The file cannot be read: {getattr(error, 'strerror', error)}."
            ) from None
        except (ValueError, KeyError, TypeError):
            raise UnreadableError("The file is not a Jupyter notebook.") from None
        self = cls(path, [], None)
        for number, source in enumerate(sources, 1):
            name = f"{path.name}, cell {number}"
            linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
            try:
                self.cells.append((name, _parse(source)))
            except SyntaxError as error:
                cell = f" of code cell {number}" * (len(sources) > 1)
                text = printable((error.text or "").strip(), 80)
                self.syntax_error = (
                    self.syntax_error
                    or f"Syntax error on line {error.lineno}{cell}: {error.msg}.\n    {text}"
                )
        return self

    def load(self) -> tuple[dict[str, Any], list[str]]:
        """A fresh namespace with the definitions, and what went wrong in making it."""
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__, faults = str(self.path), []
        needed = {
            n.id
            for node in self._functions().values()
            for n in ast.walk(node)
            if isinstance(n, ast.Name)
        }
        for name, tree in self.cells:
            for node in _needed_statements(tree.body, needed):
                error = record(partial(_execute, node, name, vars(module)), 200_000).error
                if error:
                    what = f"{type(error).__name__}: {printable(str(error), 100)}"
                    faults.append(f"Line {node.lineno} raised {what}.")
        return vars(module), faults

    def function(self, name: str) -> tuple[Callable[..., Any] | None, list[str]]:
        space, faults = self.load()
        owner, _, method = name.partition(".")
        found = space.get(owner)
        if method:
            found = record(lambda: getattr(space[owner](), method), 200_000).result
        return (found if callable(found) else None), faults

    def _functions(self) -> dict[str, ast.AST]:
        found: dict[str, ast.AST] = {}
        for node in (n for _, tree in self.cells for n in _needed_statements(tree.body, set())):
            if isinstance(node, ast.FunctionDef):
                found[node.name] = node
            elif isinstance(node, ast.ClassDef):
                found |= {
                    f"{node.name}.{m.name}": m for m in node.body if isinstance(m, ast.FunctionDef)
                }
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                found[node.targets[0].id] = node.value
        return found

    def candidates(self) -> list[str]:
        """The functions that may be the solver, likeliest first. Its helpers are not among them."""
        nodes = {
            name: node
            for name, node in self._functions().items()
            if any(
                a.arg != "self"
                for a in ast.walk(getattr(node, "args", node))
                if isinstance(a, ast.arg)
            )
            and "__" not in name
        }
        mentions = {
            name: {
                other
                for other in nodes
                for n in ast.walk(node)
                if other.rpartition(".")[2] == getattr(n, "id", getattr(n, "attr", None))
            }
            for name, node in nodes.items()
        }

        def repeats(name: str) -> bool:
            inner = [*ast.walk(nodes[name])][1:]
            return name in mentions[name] or any(
                isinstance(n, ast.For | ast.While | ast.FunctionDef | ast.comprehension)
                for n in inner
            )

        def merit(name: str) -> tuple[bool, ...]:
            is_own_name = not _BYSTANDER_NAME.search(name.rpartition(".")[2])
            return (
                is_own_name,
                any(map(repeats, {name} | mentions[name])),
                bool(_SOLVER_NAME.search(name)),
                name in mentions[name],
            )

        fronts = [name for name in nodes if merit(name)[0] and merit(name)[2]]
        helpers = {
            other for name in fronts for other in mentions[name] if name not in mentions[other]
        }
        return sorted(
            (name for name in reversed(nodes) if name not in helpers), key=merit, reverse=True
        )

    def script(self) -> Callable[[int], None]:
        """The whole file as a function of what it reads from standard input."""
        codes = [compile(tree, name, "exec") for name, tree in self.cells]

        def script(n: int) -> None:
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # in case the last run closed it
            with tempfile.TemporaryFile("w+") as typed:
                print(n, file=typed, flush=True)
                typed.seek(0)
                os.dup2(typed.fileno(), 0)
                sys.stdin, builtins.input = typed, partial(_answer, typed)
                space = {"__name__": "__main__"}
                with suppress(SystemExit):
                    for code in codes:
                        exec(code, space)

        return script


def _execute(statement: ast.stmt, file: str, space: dict[str, Any]) -> None:
    lazy_annotations = __future__.annotations.compiler_flag
    exec(compile(ast.Module([statement], []), file, "exec", lazy_annotations), space)


def _answer(typed: Any, _prompt: object = "") -> str:
    if not (line := typed.readline()):
        raise EOFError("the number of discs is all the input there is")
    return str(line).rstrip("\n")


def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", source))


def _needed_statements(body: list[ast.stmt], names: set[str]) -> Iterator[ast.stmt]:
    """Definitions and imports wherever they stand, and the assignments that functions rely on."""
    for node in body:
        if isinstance(node, _DEFINITIONS):
            yield node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            assigned = {
                n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)
            }
            if assigned & names or isinstance(node.value, ast.Lambda):
                yield node
        elif isinstance(node, ast.If | ast.Try | ast.With):
            yield from _needed_statements(node.body, names)
