"""Runs in Pyodide at build time: compiles /library/source.zip to compiled.zip and frozen.json beside it."""

import _imp
import ast
import importlib.util
import json
import marshal
import zipfile
from pathlib import Path
from typing import Any

WITHOUT_DOCSTRINGS = 2
UNCHECKED_PYC_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

Import = ast.Import | ast.ImportFrom
Function = ast.FunctionDef | ast.AsyncFunctionDef


def drop_annotations(module: ast.Module) -> None:
    """Drop annotations, which may name a deferred import. A __future__ flag would spread to other code."""
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, Function):
            node.returns = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.copy_location(ast.Constant(ast.unparse(node.annotation)), node)


def defer_imports(module: ast.Module, deferred: list[str]) -> None:
    """Move the module's imports of `deferred` into the functions that use them."""
    imports: dict[str, Import] = {}
    for statement in list(module.body):
        if isinstance(statement, ast.ImportFrom) and statement.module in deferred:
            for alias in statement.names:
                imports[alias.asname or alias.name] = ast.ImportFrom(
                    statement.module, [alias], statement.level
                )
            module.body.remove(statement)
        elif isinstance(statement, ast.Import) and [alias.name for alias in statement.names] in [
            [name] for name in deferred
        ]:
            alias = statement.names[0]
            imports[alias.asname or alias.name.partition(".")[0]] = ast.Import([alias])
            module.body.remove(statement)
    import_where_used(module, imports)


def import_where_used(node: ast.AST, imports: dict[str, Import]) -> None:
    if isinstance(node, Function):
        for eager in [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]:
            import_where_used(eager, imports)
        used = {
            name.id for statement in node.body for name in ast.walk(statement) if isinstance(name, ast.Name)
        }
        parameters = {argument.arg for argument in ast.walk(node.args) if isinstance(argument, ast.arg)}
        needed = sorted((used - parameters) & imports.keys())
        start = 0 if ast.get_docstring(node) is None else 1
        node.body[start:start] = [
            ast.fix_missing_locations(ast.copy_location(imports[name], node)) for name in needed
        ]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in imports:
        raise ValueError(f"{node.id} cannot be imported late: line {node.lineno} uses it at once")
    else:
        for child in ast.iter_child_nodes(node):
            import_where_used(child, imports)


def bytecode(path: str, source: bytes, deferred: list[str] | None) -> bytes:
    module: bytes | ast.Module = source
    if deferred is not None:
        module = ast.parse(source)
        drop_annotations(module)
        defer_imports(module, deferred)
    code = compile(module, f"/{path}", "exec", dont_inherit=True, optimize=WITHOUT_DOCSTRINGS)
    return UNCHECKED_PYC_HEADER + marshal.dumps(code)


def frozen_modules(sources: zipfile.ZipFile) -> list[tuple[str, str]]:
    """Give each module that is built into the interpreter, with and without docstrings, in hex."""
    imp: Any = _imp
    found = {}
    for name in imp._frozen_module_names():
        built_in, _, original = imp.find_frozen(name, withdata=True)
        path = f"lib/python3.13/{str(original).replace('.', '/')}.py"
        if path in sources.namelist():
            label = marshal.loads(built_in).co_filename
            code = compile(sources.read(path), label, "exec", dont_inherit=True, optimize=WITHOUT_DOCSTRINGS)
            found[built_in.hex()] = marshal.dumps(code).hex()
    return list(found.items())


def main() -> None:
    deferred = json.loads(Path("/library/deferred.json").read_bytes())
    with (
        zipfile.ZipFile("/library/source.zip") as sources,
        zipfile.ZipFile("/library/compiled.zip", "w") as compiled,
    ):
        for path in sources.namelist():
            if path.endswith(".py"):
                compiled.writestr(f"{path}c", bytecode(path, sources.read(path), deferred.get(path)))
            else:
                compiled.writestr(path, sources.read(path))
        Path("/library/frozen.json").write_text(json.dumps(frozen_modules(sources)))


if __name__ == "__main__":
    main()
